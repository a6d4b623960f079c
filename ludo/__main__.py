"""`python -m ludo` is the `ludo` command."""

from ludo.cli import main

if __name__ == "__main__":
    main()
