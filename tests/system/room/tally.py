"""What the room has asked and heard, and what was wrong with it."""

from collections import Counter

from support.schema import SCHEMA, check_reply, validate

REQUESTS = {
    name.removeprefix("request.") for name in SCHEMA["$defs"] if name.startswith("request.")
}
FOR_OPERATOR_ALONE = {"admin_grant", "admin_revoke", "admin_key"}
FOR_A_BOX = {"admin_box", "admin_box_change"}  # Which the room's daemon is not.
# The room has a sound disk, keeps to its rate and answers pings, so it deserves none of these.
UNDESERVED = {
    *("internal", "storage_unavailable", "shutting_down", "server_full", "rate_limited", "timeout"),
    *("bad_json", "unknown_type", "line_too_long", "unsupported_version"),
}
# Long enough for a sanitizer on a loaded machine: only a reply that is lost takes this long.
PATIENCE_S = 60


class Tally:
    """A way is "wire", or "local" for the operator's socket."""

    def __init__(self):
        self.faults = []
        self.asked = Counter()
        self.refusals = {}
        self.shapes = set()
        # The requests that have yet to succeed.
        self.owed = {
            "wire": set(REQUESTS),
            "local": {type for type in REQUESTS if type.startswith("admin_")},
        }

    def check_shape(self, line, kind):
        """Only the first line with these fields, since the schema is slow to apply."""
        shape = (kind, line["type"], line.get("cause"), *line)
        if shape not in self.shapes:
            self.shapes.add(shape)
            validate(line, kind)

    def sent(self, way, request):
        self.check_shape(request, "request")
        self.asked[way, request["type"]] += 1

    def heard(self, message):
        self.check_shape(message, "message")
        if message["type"] == "error" and message["code"] in UNDESERVED:
            self.faults.append(f"an undeserved error: {message}")

    def succeeded(self, way, type):
        self.owed[way].discard(type)

    def answered(self, way, type, reply):
        check_reply(type, reply)
        refused = reply["type"] == "error"
        must_be_refused = (way == "wire" and type in FOR_OPERATOR_ALONE) or type in FOR_A_BOX
        if refused == must_be_refused:
            self.succeeded(way, type)
        elif refused:
            why = reply.get("cause", reply["code"])
            self.refusals.setdefault((way, type), Counter())[why] += 1
        else:
            self.faults.append(f"{type} was allowed ({way})")

    def shortfall(self):
        return [
            f"{type} ({way}) never succeeded: it was sent {self.asked[way, type]} times, "
            f"and refused with {dict(self.refusals.get((way, type), {}))}"
            for way, types in self.owed.items()
            for type in sorted(types)
        ]

    def summary(self):
        refused = sum(causes.total() for causes in self.refusals.values())
        return f"{self.asked.total()} requests, of which {refused} were refused"
