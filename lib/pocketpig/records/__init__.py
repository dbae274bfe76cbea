"""Games as serial lines and as a journal in flash."""
