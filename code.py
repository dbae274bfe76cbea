"""CircuitPython runs this after every reset."""

if __name__ == "__main__":
    from pocketpig.app.main import main

    main()
