"""Belzebub as an engine for a chess program: WinBoard and UCI."""
