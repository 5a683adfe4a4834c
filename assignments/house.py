"""The game of assignment 5: `belzebub match entries/ --game house.py:game --depth 2`."""

from belzebub.course.assignments import HouseFour

game = HouseFour(6, 8, stones=[2], wraps=True)
