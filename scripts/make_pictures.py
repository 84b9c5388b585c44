"""Record the README's pictures from the real page: `python -m scripts.make_pictures`."""

import io

import numpy as np
from PIL import Image, ImageDraw

from tests.support.servers import ROOT, deployed
from tests.support.visitor import Visitor, chromium

SIZE = (1000, 600)
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])
# The page's animations read this clock, so the recording can advance it a frame at a time.
STOPPED_CLOCK = "window.clock = 1000; performance.now = () => window.clock;"
FRAME_MS = 60


class Recording:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.pointer = visitor, np.array([560.0, 480.0])
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, duration: int = FRAME_MS) -> None:
        page = self.visitor.settle().page
        page.evaluate(f"clock += {FRAME_MS}; new Promise(requestAnimationFrame)")
        frame = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        ImageDraw.Draw(frame).polygon((ARROW + self.pointer).ravel().tolist(), "black", "white")
        self.frames.append(frame)
        self.durations.append(duration)

    def glide(self, to: tuple[float, float], steps: int, *, held: bool = False) -> None:
        for place in np.linspace(self.pointer, to, steps + 1)[1:]:
            self.pointer = place
            if held:
                self.visitor.page.mouse.move(*self.pointer)
            self.shoot(2 * FRAME_MS if held else FRAME_MS)

    def click(self, x: float, y: float) -> None:
        self.glide(self.visitor.pixel(x, y), 5)
        self.visitor.click(x, y)
        for _ in range(6):
            self.shoot()
        self.shoot(1100)

    def slide(self, *shares: float) -> None:
        page = self.visitor.page
        track = page.locator(".k-track").bounding_box()
        assert track
        first, *rest = [(track["x"] + s * track["width"], track["y"] + 18) for s in shares]
        self.glide(first, 5)
        page.mouse.move(*first)
        page.mouse.down()
        for place in rest:
            self.glide(place, 7, held=True)
            self.shoot(700)
        page.mouse.up()
        self.shoot(1500)

    def save(self, name: str) -> None:
        # One palette for all frames lets the file hold only what changes between them.
        palette = self.frames[-1].quantize(128, Image.Quantize.FASTOCTREE)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(
            ROOT / "docs" / name, save_all=True, append_images=rest, duration=self.durations, loop=0
        )


def main() -> None:
    with deployed() as server, chromium() as browser:
        visitor = Visitor(browser, server.url, SIZE)
        visitor.page.add_init_script(STOPPED_CLOCK)
        visitor.open().page.wait_for_selector("#axes g.xtick")
        recording = Recording(visitor)
        recording.shoot(900)
        recording.click(-2.2, 1.7)
        recording.click(0.3, 1.0)
        recording.slide(0.19, 0.56, 0.0, 0.33)
        recording.save("demo.gif")

        visitor = Visitor(browser, server.url, reduced_motion="reduce").open()
        visitor.press("Data").choose("Data set", "Palmer penguins").set_k(9).click(204, 49.5)
        visitor.page.wait_for_selector("#axes g.xtick")
        visitor.page.screenshot(path=ROOT / "docs" / "penguins.png")


if __name__ == "__main__":
    main()
