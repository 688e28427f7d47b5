"""`python -m termdesk`."""

from termdesk.cli.main import main

if __name__ == "__main__":
    main()
