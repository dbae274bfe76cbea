"""The only package that imports device modules and drivers."""
