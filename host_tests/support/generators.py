def result_of(generator):
    """Run one of the firmware's step-by-step calculations to its end."""
    while True:
        try:
            next(generator)
        except StopIteration as finished:
            return finished.value
