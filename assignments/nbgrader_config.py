"""Makes this folder an nbgrader course. Run nbgrader's commands from here."""

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "belzebub"
# Seconds for a cell. The checks stop endless loops by themselves, but a slow player needs minutes.
c.Execute.timeout = 300
