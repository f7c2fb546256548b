import json

def parse(text):
    return json.loads(text)

print("before")
parse(input() + "}")
