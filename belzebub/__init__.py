"""Belzebub."""
