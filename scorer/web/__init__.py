"""The Flask app: pages, forms and the endpoint that phones catch up through."""
