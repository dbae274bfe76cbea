"""pocketpig web"""

import io
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from rich.console import Console

from pocketpig_tools.catalogue.house_games import house_files, load_house_games
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.system.terminal import printable, say
from pocketpig_tools.web import network, site
from pocketpig_tools.web.server import Server
from pocketpig_tools.web.workshop import site_files

PORT = 8741  # Always the same, because a browser keeps its games by address and port.
HIGHEST_PORT = 65535


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="only write the site, for any host")
    parser.add_argument("--port", type=int, metavar="N", help=f"serve on this port, not {PORT}")
    parser.add_argument(
        "--lan",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="serve to phones on the local network, over HTTPS",
    )
    parser.add_argument(
        "--rules", action="append", default=[], metavar="FILE", help="put a house game in the menu"
    )


def run(arguments: Namespace) -> None:
    port = PORT if arguments.port is None else arguments.port
    if not 0 <= port <= HIGHEST_PORT:
        raise Refusal(f"--port must be from 1 to {HIGHEST_PORT}, or 0 for any that is free")
    if arguments.out:
        _write(arguments)
    elif arguments.lan is None:
        _serve_here(arguments, port)
    else:
        _serve_on_the_lan(arguments, port)


def _build(arguments: Namespace) -> Files:
    return site_files.added_to(site.build(house_files(load_house_games(arguments.rules))))


def _write(arguments: Namespace) -> None:
    if arguments.lan is not None or arguments.port is not None:
        raise Refusal("--out only writes the site, so it takes neither --lan nor --port")
    site.check_folder(arguments.out)
    files = _build(arguments)
    site.write(files, arguments.out)
    kilobytes = sum(map(len, files.values())) / 1000
    print(printable(f"Wrote {len(files)} files, {kilobytes:,.0f} KB, to {arguments.out}."))
    say("Put them on any HTTPS host, under any path. Opened as a file, the page cannot start.")


def _serve_here(arguments: Namespace, port: int) -> None:
    with Server(_build(arguments), port) as server:
        print(server.url, flush=True)
        say("Open that in a browser on this computer. For a phone, add --lan.")
        _serve(server)


def _serve_on_the_lan(arguments: Namespace, port: int) -> None:
    try:
        import segno

        from pocketpig_tools.web.certificate import Certificate
    except ImportError as error:
        raise Refusal(f'--lan needs an extra: in a clone, pip install ".[lan]" ({error})') from None
    addresses = network.lan_addresses()
    address = network.choose(arguments.lan, addresses)
    files, certificate = _build(arguments), Certificate(address)
    with Server(files, port, address, certificate.context) as server:
        segno.make_qr(server.url).terminal(code := io.StringIO(), compact=True)
        # In colours of its own, since some phones cannot read one inverted.
        if (console := Console(stderr=True)).encoding.startswith("utf"):
            console.print(code.getvalue(), style="#ffffff on #000000", soft_wrap=True)
        print(server.url, flush=True)
        say("Scan that with a phone on the same network. Anyone on it can open the page.")
        say("The phone will warn that the connection is not private, because this computer signed")
        say("its own certificate. Choose Advanced or Show Details, and go on to the site.")
        say(f"The certificate's SHA-256 fingerprint is {certificate.fingerprint}.")
        say("To install it or play offline, put the files of --out on an HTTPS host instead.")
        if others := [other for other in addresses if other != address]:
            say(f"If the phone cannot connect, try --lan {' or --lan '.join(others)}.")
        _serve(server)


def _serve(server: Server) -> None:
    say("Ctrl-C stops it.")
    with suppress(KeyboardInterrupt):
        server.serve_forever()
