#!/usr/bin/env python
from drappello.cli import main

if __name__ == "__main__":
    main()
