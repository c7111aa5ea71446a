from offcut.cli.main import main

main()
