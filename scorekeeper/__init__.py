"""The web app and the commands. Its public surface is its routes and commands; no name in here is public."""
