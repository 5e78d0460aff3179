"""A page of the site in a browser that Selenium drives."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

TIMEOUT_SECONDS = 120
WATCH_FAULTS = """window.faults = [];
    addEventListener("error", event => faults.push(event.message));
    addEventListener("unhandledrejection", event => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", event => faults.push(event.effectiveDirective))"""


class Tab:
    def __init__(self, driver, root):
        self.driver = driver
        self.root = root

    def open(self, path):
        self.driver.get(self.root + path)
        self.driver.execute_script(WATCH_FAULTS)

    def faults(self):
        """Since the last `open`. None if the document has been replaced."""
        return self.driver.execute_script("return window.faults")

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, TIMEOUT_SECONDS, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"Never saw {what}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def counts(self, selector, count):
        self.until(lambda: len(self.all(selector)) == count, f"{count} of {selector}")

    def tap(self, selector):
        self._in_view(selector).click()

    def type(self, selector, text):
        control = self._in_view(selector)
        self.driver.execute_script("arguments[0].focus(); arguments[0].select()", control)
        control.send_keys(text)

    def _in_view(self, selector):
        def shown():
            return next((each for each in self.all(selector) if each.is_displayed()), None)

        element = self.until(shown, selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element
