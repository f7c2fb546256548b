import math
from collections import absent
