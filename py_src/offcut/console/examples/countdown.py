# Countdown: a script can wait between its steps.
word = stage.show(Word(font="Caprasimo", weight=400))
for number in "321":
    word.text = number
    stage.play("boing")
    await asyncio.sleep(1)

party = stage.show(Confetti(shapes=["star", "ribbon", "rectangle"], size=18))
for _ in range(3):
    party.burst(200, at=(stage.chance.uniform(0.3, 0.7), 0.4))
    party.cannon(120)
    await asyncio.sleep(0.7)
