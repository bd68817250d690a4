"""The Flask app. Only `app.build_app` is public: the rest of this package may change."""
