; Query 2 of my.more, on which z3 was trusted.
(set-info :smt-lib-version 2.6)
(set-logic ALL)
(set-info :status unsat)
(declare-fun f0 () Int)
(assert (and (<= 0 f0) (< f0 5)))
(assert (not (or (not (= 2 0)) (>= f0 0))))
(check-sat)
(exit)
