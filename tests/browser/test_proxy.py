import subprocess

import segno

from scripts.serving import Server
from tests.support.programs import free_port, need, wait_for_port

CADDYFILE = """
{{
	admin off
	auto_https disable_redirects
	skip_install_trust
	default_bind 127.0.0.1
}}
phone.test:{public} {{
	tls internal
	reverse_proxy 127.0.0.1:{private}
}}
"""


def test_behind_caddy_forms_links_and_qr_codes_carry_the_public_address(new_phone, tmp_path):
    command, port = [need("caddy"), "run"], free_port()
    public = f"https://phone.test:{port}"
    with Server(tmp_path, trusted_proxy="127.0.0.1") as server:
        (tmp_path / "Caddyfile").write_text(CADDYFILE.format(public=port, private=server.port))
        environment = {"HOME": str(tmp_path)}
        with subprocess.Popen(command, cwd=tmp_path, env=environment) as caddy:
            try:
                wait_for_port(port)
                phone = new_phone(public, ignore_https_errors=True, java_script_enabled=False)
                while not list(tmp_path.rglob("phone.test.crt")) and caddy.poll() is None:
                    phone.page.wait_for_timeout(50)
                phone.page.wait_for_timeout(200)
                phone.page.goto(f"{public}/new?players-0=Léa&players-1=Tom")
                phone.tap("Start the game")
                phone.tap("More")
                phone.tap("Share")
                link = phone.page.locator("textarea").first.input_value()
                drawn = phone.page.locator(".qr .qrline").first.get_attribute("d")
            finally:
                caddy.kill()
    assert link.startswith(f"{public}/watch/")
    assert drawn in segno.make_qr(link).svg_inline()
    assert [cookie["secure"] for cookie in phone.context.cookies()] == [True, True]
