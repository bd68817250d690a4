import struct

from tests.support.phone import NAMES


def test_the_result_is_drawn_as_a_picture_on_the_phone(phone):
    hands = {"Léa": 1, "Tom": 30, "Sam": 25, "Zoé": 5}
    last = {"caller": "Léa", "hands": {"Léa": 1, "Zoé": 40}}
    page = phone.load([{"caller": "Léa", "hands": hands}, last], NAMES, {"limit": 20}).page
    page.evaluate(
        """() => {
          const { fillText } = CanvasRenderingContext2D.prototype;
          window.written = [];
          CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
            written.push(text);
            fillText.call(this, text, ...place);
          };
        }"""
    )
    with page.expect_download() as download:
        phone.tap("Share a picture")
    picture = download.value.path().read_bytes()
    assert download.value.suggested_filename.endswith(".png")
    assert (picture[1:4], *struct.unpack(">I", picture[16:20])) == (b"PNG", 1080)
    written = " | ".join(page.evaluate("written"))
    assert written.startswith("Léa won | with 0, after 2 rounds")
    assert "2 | Zoé | Out in round 2, ahead for lasting longer | 45" in written
