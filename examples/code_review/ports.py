# Made up, and unsafe on purpose: this is the code under review.
def parse_ports(text):
    return [eval(part) for part in text.split(",")]
