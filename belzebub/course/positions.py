"""The game that the course keeps coming back to."""

BELZEBUB_ROBIN = """\
[Event "PCCC 2003"]
[Site "Łódź, Poland"]
[Date "2003.08.??"]
[Round "?"]
[White "Belzebub"]
[Black "Robin"]
[Result "1-0"]

1. Nf3 Nf6 2. e3 e6 3. Bb5 Be7 4. d4 O-O 5. O-O d5 6. Re1 Bd7 7. Bd3 c5 8. Bd2 Nc6
9. Nc3 Rc8 10. Bb5 Ne4 11. a4 Nxd2 12. Qxd2 cxd4 13. exd4 Bb4 14. Re3 Qa5 15. Qd1 a6
16. Bxc6 Bxc6 17. Ne2 Be8 18. c3 Be7 19. b3 Bd8 20. Re5 Bd7 21. Rh5 f6 22. Qc2 g6
23. Rh6 Re8 24. Nh4 Kg7 25. Rxh7+ Kxh7 26. Qxg6+ Kh8 27. Qf7 Rg8 28. Nf4 Rg7
29. Nhg6+ Kh7 30. Nf8+ Kh8 31. N4g6+ Rxg6 32. Nxg6# 1-0
"""
"""The original Belzebub's win at the second Polish Computer Chess Championship, as PGN."""
