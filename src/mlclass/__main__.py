import sys

from mlclass.cli import main

sys.exit(main())
