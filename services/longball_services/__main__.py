from longball_services.cli.main import main

if __name__ == "__main__":
    main()
