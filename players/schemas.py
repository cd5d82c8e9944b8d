from ninja import Schema


class PlayerBody(Schema):
    id: int
    name: str
    is_guest: bool
