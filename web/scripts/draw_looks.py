"""Draws docs/images/looks.png. Run from the checkout: python -m web.scripts.draw_looks"""

import subprocess
from pathlib import Path

from tests.browser.chromium import chromium

WEB = Path(__file__).parents[1]

if __name__ == "__main__":
    bundle = ["npx", "--no", "--", "esbuild", "scripts/looks-sheet.ts", "--bundle"]
    script = subprocess.run(bundle, cwd=WEB, check=True, capture_output=True, text=True).stdout
    with chromium() as browser:
        page = browser.new_page()
        page.add_script_tag(content=script)
        page.locator("canvas").screenshot(path=WEB.parent / "docs" / "images" / "looks.png")
