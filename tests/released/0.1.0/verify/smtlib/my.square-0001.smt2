; Query 1 of my.square, on which z3 was trusted.
(set-info :smt-lib-version 2.6)
(set-logic ALL)
(set-info :status unsat)
(declare-fun f0 () Real)
(assert true)
(assert (not (>= (* f0 f0) 0.0)))
(check-sat)
(exit)
