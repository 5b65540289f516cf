import secrets


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1
