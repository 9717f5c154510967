"""advertise.py JSON: publishes [{name, addresses, port, txt}] from the rig's host B until EOF."""

import json
import sys

from zeroconf import ServiceInfo, Zeroconf

TYPE = "_battisi._tcp.local."
publisher = Zeroconf(interfaces=["10.77.0.2"])
for number, advert in enumerate(json.loads(sys.argv[1])):
    service = ServiceInfo(
        TYPE,
        f"{advert['name']}.{TYPE}",
        port=advert["port"],
        properties=advert["txt"],
        server=f"host{number}-{advert['addresses'][0].replace('.', '-')}.local.",
        parsed_addresses=advert["addresses"],
    )
    publisher.register_service(service, cooperating_responders=True)
print("published", flush=True)
sys.stdin.read()
publisher.close()
