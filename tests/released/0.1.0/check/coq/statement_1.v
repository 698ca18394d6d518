(* statement: The statement
   
   all(x + 1/x >= 2 for x in reals if x > 0) *)

From Coq Require Import Reals Lra List.
Import ListNotations.
Local Open Scope R_scope.

(* B is the negation of A, moved down to the comparisons. *)
Definition Opposite (A B : Prop) := (A \/ B) /\ (A -> B -> False).

Lemma opposite_comparison a b :
  (Opposite (a < b) (a >= b) /\ Opposite (a <= b) (a > b) /\ Opposite (a = b) (a <> b)) /\
  Opposite (a > b) (a <= b) /\ Opposite (a >= b) (a < b) /\ Opposite (a <> b) (a = b).
Proof. unfold Opposite. lra. Qed.

(* To prove A, it is enough to refute B. *)
Definition Against (A B : Prop) := (B -> False) -> A.

Lemma by_refuting B A : Against A B -> (B -> False) -> A.
Proof. auto. Qed.

Lemma against_opposite A B : Opposite A B -> Against A B.
Proof. unfold Opposite, Against. tauto. Qed.

Lemma name_it (a : R) (G : Prop) : (forall m, m = a -> G) -> G.
Proof. eauto. Qed.

Lemma inv_spec a m : m = / a -> a = 0 \/ a * m = 1.
Proof. intros ->. destruct (Req_dec a 0); [left | right; apply Rinv_r]; assumption. Qed.

Lemma same_sign {f} (P : 0 < f) a : (0 < a <-> 0 < f * a) /\ (0 = a <-> 0 = f * a).
Proof. split; split; intro; nra. Qed.

Lemma multiple q {a} : 0 = a -> 0 = q * a.
Proof. intros <-. ring. Qed.

Definition weak {a} : 0 < a -> 0 <= a := Rlt_le 0 a.

Definition strict_product {a b} : 0 < a -> 0 < b -> 0 < a * b := Rmult_lt_0_compat a b.

(* A certificate is a list of summands, none of which can be negative. *)
Inductive summand : Type :=
  | Times (c : positive) {a : R} (fact : 0 <= a)
  | Square (c : positive) (q : R)
  | SquareTimes (c : positive) (q : R) {a : R} (fact : 0 <= a)
  | Multiple (q : R) {a : R} (fact : 0 = a).

Fixpoint total (l : list summand) : R :=
  match l with
  | [] => 0
  | @Times c a _ :: rest => IZR (Zpos c) * a + total rest
  | Square c q :: rest => IZR (Zpos c) * q ^ 2 + total rest
  | @SquareTimes c q a _ :: rest => IZR (Zpos c) * q ^ 2 * a + total rest
  | @Multiple q a _ :: rest => q * a + total rest
  end.

Lemma weight_positive c : 0 < IZR (Zpos c).
Proof. now apply IZR_lt. Qed.

Lemma total_nonnegative l : 0 <= total l.
Proof.
  induction l as [|[c a F | c q | c q a F | q a <-] l IH]; cbn [total]; try lra;
    apply Rplus_le_le_0_compat; auto using Rmult_le_pos, pow2_ge_0, Rlt_le, weight_positive.
Qed.

Lemma absurd_sum (c : positive) {a} (F : 0 < a) l : IZR (Zpos c) * a + total l = 0 -> False.
Proof. pose proof (total_nonnegative l). pose proof (strict_product (weight_positive c) F). lra. Qed.

Fixpoint square_norm (x : R) (xs : list R) : R :=
  match xs with [] => x ^ 2 | y :: rest => x ^ 2 + square_norm y rest end.

Theorem statement_1 :
  forall x : R, x > 0 -> x + 1 / x >= 2.
Proof.
  cbv beta delta [Rdiv].
  intros x'1.
  intro F2.
  assert (F3 : 0 < x'1).
  { generalize F2; clear; lra. }
  apply (by_refuting (x'1 + 1 * / x'1 < 2)); [apply against_opposite; apply opposite_comparison | intro F4].
  apply (name_it (/ x'1)); intros m'5 D6.
  assert (F7 : 0 < - x'1 - m'5 + 2).
  { generalize F4; rewrite <- D6; clear; lra. }
  pose proof (inv_spec _ _ D6) as F8.
  assert (F9 : 0 = x'1 * m'5 - 1) by (clear - F8 F3; lra).
  pose proof (same_sign F3 (x'1 + m'5 - 2)) as F10.
  pose proof (multiple 1 F9) as F11.
  assert (F12 : 0 < - x'1 ^ 2 + 2 * x'1 - 1) by (clear - F7 F10 F11; lra).
  exfalso; apply (absurd_sum 1 F12 [Square 2 (- x'1 + 1); Times 1 (weak F12)]); clear; cbv [total square_norm]; lra.
Qed.

Print Assumptions statement_1.
