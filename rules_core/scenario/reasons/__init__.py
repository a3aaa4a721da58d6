"""Why something that a question asks about isn't so.

A misread question tends to come out as "no". So a "no" stands only if something in the story could have brought the
thing about and a rule is found that kept it from doing so, or if the object plainly is otherwise.
"""
