"""How the addresses that hold a secret begin. These stay out of logs, search engines and compressed pages."""

import re

GAME = "g"
COMPANY = "c"
MOVE = "m"
TOURNAMENT = "t"
CARD = "k"  # a tournament's table
SECRET = (GAME, COMPANY, MOVE, TOURNAMENT, CARD)

SECRET_LINK = re.compile(rf"/(?P<prefix>{'|'.join(SECRET)})/(?P<token>[\w-]+)", re.ASCII)
