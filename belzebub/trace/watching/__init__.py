"""Recording a search that somebody else wrote, and finding its first mistake."""
