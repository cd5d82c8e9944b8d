"""Reset links from the real server to a mail server on this machine."""

import asyncio
import re
import ssl
from email import message_from_bytes, policy
from threading import Event

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from testbed.waiting import free_port, wait_until
from tests.support.factories import make_account

# With implicit TLS, aiosmtpd cannot tell that the password is protected.
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")


class Mailbox:
    """It stalls each mail until it is opened."""

    def __init__(self):
        self.opened = Event()
        self.mails = []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        await asyncio.to_thread(self.opened.wait)
        is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self.mails.append((envelope.rcpt_tos, is_encrypted, mail.get_content()))
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"arena", b"p@ss"))


def certified_by(authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context


def ask_for_reset(visitor, email):
    answer = visitor.submit("/account/password/reset/", email=email)
    return answer.status_code, answer.headers["Location"], answer.text


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"], ids=["STARTTLS", "implicit"])
def test_a_link_goes_over_tls_and_no_answer_waits_for_it(
    scheme, start_server, new_visitor, tmp_path, request
):
    trusted, port, mailbox = trustme.CA(), free_port(), Mailbox()
    trusted.cert_pem.write_to_path(tmp_path / "trusted.pem")

    def start_mail_server(authority):
        tls = {"tls_context" if scheme == "smtp+tls" else "ssl_context": certified_by(authority)}
        login = {"authenticator": check_password, "auth_required": True, "auth_require_tls": False}
        controller = Controller(mailbox, "127.0.0.1", port, **tls, **login)
        controller.start()
        return controller

    make_account("Ada", email="ada@example.com")
    server = start_server(
        EMAIL_URL=f"{scheme}://arena:p%40ss@127.0.0.1:{port}",
        SSL_CERT_FILE=tmp_path / "trusted.pem",
    )
    visitor = new_visitor(server)
    to_a_stranger = ask_for_reset(visitor, "nobody@example.com")

    impostor = start_mail_server(trustme.CA())
    try:
        assert ask_for_reset(visitor, "ada@example.com") == to_a_stranger
        wait_until(lambda: "could not be sent: SSLCertVerificationError" in server.log())
    finally:
        impostor.stop()

    request.addfinalizer(start_mail_server(trusted).stop)
    request.addfinalizer(mailbox.opened.set)
    assert ask_for_reset(visitor, "ada@example.com") == to_a_stranger
    mailbox.opened.set()
    [(recipients, is_encrypted, text)] = wait_until(lambda: mailbox.mails, "the mail")
    assert (recipients, is_encrypted) == (["ada@example.com"], True)
    link = re.search(r"http\S+", text)[0]
    assert "Save and sign in" in visitor.http.get(link, follow_redirects=True).text
    assert server.log().count("could not be sent") == 1  # An answer that waited would time it out.
