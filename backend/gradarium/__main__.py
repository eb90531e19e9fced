"""`python -m gradarium` is the `gradarium` command."""

from gradarium.cli import app

if __name__ == "__main__":
    app()
