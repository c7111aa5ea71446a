# Word clock: the time in words, then in digits. Stir it with your pointer.
from datetime import datetime

HOURS = ["twelve", "one", "two", "three", "four", "five"]
HOURS += ["six", "seven", "eight", "nine", "ten", "eleven"]
STEPS = ["", "five", "ten", "quarter", "twenty", "twenty-five", "half"]


def in_words(now):
    step = round(now.minute / 5)
    hour = HOURS[(now.hour + (step > 6)) % 12]
    if step % 12 == 0:
        return f"{hour}\no’clock"
    return f"{STEPS[step]} past\n{hour}" if step <= 6 else f"{STEPS[12 - step]} to\n{hour}"


clock = stage.show(Word(font="Caprasimo", weight=400))

while True:
    clock.text = in_words(datetime.now())
    await asyncio.sleep(4)
    for _ in range(4):
        clock.text = f"{datetime.now():%H:%M:%S}"
        await asyncio.sleep(1)
