from prism_stack.cli import main

raise SystemExit(main())
