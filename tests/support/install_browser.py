"""Makes sure that the tests have a Chromium: the one installed, Debian's, or Playwright's."""

import os
import shutil
import subprocess
import sys

from browser import find_browser


def from_debian():
    # Only as root, as on a fresh CI machine. Nobody is asked for a password.
    if shutil.which("apt-get") and os.geteuid() == 0:
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium"]
        subprocess.run(install, env=quiet, stdout=subprocess.DEVNULL, check=False)


def from_playwright():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


for install in (from_debian, from_playwright):
    if not find_browser():
        install()
if not (found := find_browser()):
    sys.exit("The tests need Chromium or Chrome. Install one, or name it in PLAYBENCH_BROWSER.")
print(f"Browser: {found}")
