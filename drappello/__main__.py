from drappello.cli import main

main()
