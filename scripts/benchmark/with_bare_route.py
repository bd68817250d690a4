"""The app under its usual server, beside a Flask app that does nothing, at /bare/."""

import sys

from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from scorer import create_app
from scorer.server import announce, listen, port_of
from scorer.settings import Settings

settings = Settings.from_environment(port=sys.argv[-1])
bare = Flask(__name__)
bare.get("/")(lambda: "ok")
server = listen(DispatcherMiddleware(create_app(settings), {"/bare": bare}), settings)
announce(settings, port_of(server))
server.run()
