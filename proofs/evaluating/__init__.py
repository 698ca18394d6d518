"""What the kernel's evaluator computes, as derivations: Coq has no evaluator for our terms."""
