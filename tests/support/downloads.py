"""The files that a Chromium tab downloads."""

from tests.support.waiting import wait_for


class Downloads:
    def __init__(self, page, folder):
        self.folder = folder
        page.cdp("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder))

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def wait(self, name):
        path = self.folder / name
        wait_for(lambda: path.exists() and path.stat().st_size, f"the download of {name}")
        return path
