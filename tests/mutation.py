import json

_STRANGE = [None, True, -1, 0, 3, 10**30, 2.5, "", "x" * 500, "<b>", [], {}, [[]], 9999]


def mutated(data, rng):
    """The campaign file with one thing cut, flipped, swapped or dropped."""
    position = rng.randrange(len(data))
    match rng.randrange(6):
        case 0:
            return data[:position]
        case 1:
            return data[:position] + bytes([rng.randrange(256)]) + data[position + 1 :]
        case 2:
            lines = data.split(b"\n")
            lines[rng.randrange(len(lines))] = rng.choice([b"", rng.choice(lines)])
            return b"\n".join(lines)
    root = json.loads(data)
    node = rng.choice([*root["records"][:40], *root["journal"][-40:]])
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.7):
            break
        node = node[key]
    if rng.random() < 0.2:
        del node[key]
    else:
        node[key] = rng.choice(_STRANGE)
    return json.dumps(root).encode()
