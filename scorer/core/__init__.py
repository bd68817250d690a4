"""The game itself: no Flask, no SQL, no sentences. `static/js/core` is its twin on the phone."""
