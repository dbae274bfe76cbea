"""All that the linker refuses, each with the way round it.

Linking renames, moves and drops code. Wherever a program could tell, it is refused.
"""

from enum import Enum


class Cannot(Enum):
    # Names change.
    TELL_A_NAME = "`{}` would give a linked name; write the name out in quotes"
    SEE_ALL_NAMES = "`{}` would see linked names; keep such values in a dict"
    WORK_OUT_A_NAME = (
        "`{}` needs its name in quotes, right in the call; or keep the values in a dict"
    )
    WORK_OUT_FIELDS = "call `namedtuple` by that name, with its fields in quotes right in the call"
    MAKE_A_CLASS_BY_CALL = "`type` would make a class with unlinked names; write it with `class`"
    UNPACK_KEYWORDS = (
        "`**` may only be passed to one of the program's own functions or classes, by its name and "
        "with no decorator; otherwise name each argument"
    )
    USE_BEFORE_SETTING = "`{}` is used for an outer name, and then set; rename one of the two"
    ASSIGN_IN_A_COMPREHENSION = "`:=` is not followed out of a comprehension; use a `for` loop"
    SHARE_AN_EXCEPTIONS_NAME = "the exception `{}` keeps its name, which is in use; rename it"

    # Modules are joined, and have no names or objects of their own.
    IMPORT_BY_NAME = "`__import__` needs this module listed in the script's `looks_up_by_name`"
    QUOTE_A_MODULE = (
        "`{}` could be a module to import, or just text; for a module, pass it straight to one of "
        "the script's `takes_module_names`, and for text, spell it differently"
    )
    USE_A_MODULE_AS_A_VALUE = "a module is used as a value; pass the names in it that are needed"
    SET_ANOTHER_MODULES_NAME = "it changes another module's name; keep the value in an object"
    USE_GLOBAL = "`global` would change only one copy of the name; keep the value in an object"
    IMPORT_AND_SET = "`{}` is both imported and set; rename one of the two"
    IMPORT_VAGUELY = "an import must spell out its module and its names, with no `.` or `*`"
    IMPORT_A_WHOLE_MODULE = "write it as `from ... import ...`"
    IMPORT_WHAT_IS_MISSING = "there is no `{}` in {}; check its spelling"

    # Modules load in a fixed order, and some load sooner than they would have.
    IMPORT_ON_CONDITION = "the program's own modules are imported on condition; use a function"
    IMPORT_AFTER_RUNNING = "this import would be moved above code that runs; put it at the top"
    IMPORT_IN_A_CIRCLE = "imports form a circle: {}; move what they share to a module of its own"
    REGISTER_LATE = (
        "a module that is loaded on demand acts on another as it loads, and their order could "
        "change; do it in a function"
    )

    # Constants are copied to where they are used.
    COMPARE_CONSTANTS_BY_IDENTITY = "`is` would tell copies of a constant apart; use `==`"

    USE_NEW_SYNTAX = "`match` and `async` are not supported; use `if`, or a generator"
