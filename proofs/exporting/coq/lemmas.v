Definition not_dec {A} (a : {A} + {~ A}) : {~ A} + {~ ~ A}.
Proof. tauto. Defined.

Definition and_dec {A B} (a : {A} + {~ A}) (b : {B} + {~ B}) : {A /\ B} + {~ (A /\ B)}.
Proof. tauto. Defined.

Definition or_dec {A B} (a : {A} + {~ A}) (b : {B} + {~ B}) : {A \/ B} + {~ (A \/ B)}.
Proof. tauto. Defined.

Definition implies_dec {A B : Prop} (a : {A} + {~ A}) (b : {B} + {~ B}) : {A -> B} + {~ (A -> B)}.
Proof. tauto. Defined.

(* B is the negation of A, moved down to the comparisons. *)
Definition Opposite (A B : Prop) := (A \/ B) /\ (A -> B -> False).

Lemma opposite_comparison a b :
  (Opposite (a < b) (a >= b) /\ Opposite (a <= b) (a > b) /\ Opposite (a = b) (a <> b)) /\
  Opposite (a > b) (a <= b) /\ Opposite (a >= b) (a < b) /\ Opposite (a <> b) (a = b).
Proof. unfold Opposite. lra. Qed.

Lemma opposite_and A A' B B' : Opposite A A' -> Opposite B B' -> Opposite (A /\ B) (A' \/ B').
Proof. unfold Opposite. tauto. Qed.

Lemma opposite_or A A' B B' : Opposite A A' -> Opposite B B' -> Opposite (A \/ B) (A' /\ B').
Proof. unfold Opposite. tauto. Qed.

Lemma opposite_implies A A' B B' : Opposite A A' -> Opposite B B' -> Opposite (A -> B) (A /\ B').
Proof. unfold Opposite. tauto. Qed.

Lemma opposite_all T (P Q : T -> Prop) :
  (forall x, Opposite (P x) (Q x)) -> Opposite (forall x, P x) (exists x, Q x).
Proof. unfold Opposite. destruct (Classical_Prop.classic (exists x, Q x)); firstorder. Qed.

Lemma opposite_any T (P Q : T -> Prop) :
  (forall x, Opposite (P x) (Q x)) -> Opposite (exists x, P x) (forall x, Q x).
Proof. unfold Opposite. destruct (Classical_Prop.classic (exists x, P x)); firstorder. Qed.

Lemma opposite_true : Opposite True False.
Proof. unfold Opposite. tauto. Qed.

Lemma opposite_false : Opposite False True.
Proof. unfold Opposite. tauto. Qed.

Lemma as_cases A A' (B : Prop) : Opposite A A' -> (A -> B) -> A' \/ B.
Proof. unfold Opposite. tauto. Qed.

(* To prove A, it is enough to refute B. *)
Definition Against (A B : Prop) := (B -> False) -> A.

Lemma by_refuting B A : Against A B -> (B -> False) -> A.
Proof. auto. Qed.

Lemma against_opposite A B : Opposite A B -> Against A B.
Proof. unfold Opposite, Against. tauto. Qed.

Lemma against_and A A' B B' : Against A A' -> Against B B' -> Against (A /\ B) (A' \/ B').
Proof. unfold Against. tauto. Qed.

Lemma against_implies (A : Prop) B B' : Against B B' -> Against (A -> B) (A /\ B').
Proof. unfold Against. tauto. Qed.

Lemma against_all T (P Q : T -> Prop) :
  (forall x, Against (P x) (Q x)) -> Against (forall x, P x) (exists x, Q x).
Proof. unfold Against. firstorder. Qed.

Lemma name_it (a : R) (G : Prop) : (forall m, m = a -> G) -> G.
Proof. eauto. Qed.

Fixpoint nested (f : R -> R -> R) (a : R) (l : list R) : R :=
  match l with [] => a | b :: rest => f a (nested f b rest) end.

Fixpoint for_each (P : R -> Prop) (a : R) (l : list R) : Prop :=
  match l with [] => P a | b :: rest => P a /\ for_each P b rest end.

Fixpoint for_some (P : R -> Prop) (a : R) (l : list R) : Prop :=
  match l with [] => P a | b :: rest => P a \/ for_some P b rest end.

Lemma max_at_most l : forall a m, nested Rmax a l <= m <-> for_each (fun x => x <= m) a l.
Proof.
  induction l as [|b l IH]; intros a m; simpl; [tauto|].
  rewrite <- IH. unfold Rmax at 1. destruct Rle_dec; lra.
Qed.

Lemma max_at_least l : forall a m, m <= nested Rmax a l <-> for_some (fun x => m <= x) a l.
Proof.
  induction l as [|b l IH]; intros a m; simpl; [tauto|].
  rewrite <- IH. unfold Rmax at 1. destruct Rle_dec; lra.
Qed.

Lemma max_spec a l m :
  m = nested Rmax a l <-> for_each (fun x => x <= m) a l /\ for_some (fun x => m <= x) a l.
Proof. rewrite <- max_at_most, <- max_at_least. lra. Qed.

Lemma min_at_least l : forall a m, m <= nested Rmin a l <-> for_each (fun x => m <= x) a l.
Proof.
  induction l as [|b l IH]; intros a m; simpl; [tauto|].
  rewrite <- IH. unfold Rmin at 1. destruct Rle_dec; lra.
Qed.

Lemma min_at_most l : forall a m, nested Rmin a l <= m <-> for_some (fun x => x <= m) a l.
Proof.
  induction l as [|b l IH]; intros a m; simpl; [tauto|].
  rewrite <- IH. unfold Rmin at 1. destruct Rle_dec; lra.
Qed.

Lemma min_spec a l m :
  m = nested Rmin a l <-> for_each (fun x => m <= x) a l /\ for_some (fun x => x <= m) a l.
Proof. rewrite <- min_at_most, <- min_at_least. lra. Qed.

Lemma abs_spec a m : m = Rabs a <-> (a <= m /\ - a <= m) /\ (m <= a \/ m <= - a).
Proof. unfold Rabs. destruct Rcase_abs; lra. Qed.

Lemma if_spec {P} (c : {P} + {~ P}) (a b m : R) :
  m = (if c then a else b) <-> P /\ m = a \/ ~ P /\ m = b.
Proof. destruct c; tauto. Qed.

Lemma inv_spec a m : m = / a -> a = 0 \/ a * m = 1.
Proof. intros ->. destruct (Req_dec a 0); [left | right; apply Rinv_r]; assumption. Qed.

Lemma inv_value a m : a * m = 1 -> m = / a.
Proof. intro E. rewrite <- (Rmult_1_r (/ a)), <- E. field. intros ->. lra. Qed.

Lemma sqrt_spec a m : m = sqrt a -> a < 0 \/ 0 <= m /\ m * m = a.
Proof.
  intros ->. destruct (Rlt_le_dec a 0); [now left | right].
  split; [apply sqrt_pos | now apply sqrt_sqrt].
Qed.

Lemma sqrt_value a m : 0 <= m /\ m * m = a -> m = sqrt a.
Proof. intros [P <-]. symmetry. now apply sqrt_square. Qed.

Lemma integer_gap n k : IZR n <= IZR k \/ IZR k + 1 <= IZR n.
Proof.
  destruct (Z_le_gt_dec n k) as [C | C]; [left | right; rewrite <- plus_IZR]; apply IZR_le.
  - exact C.
  - apply Z.le_succ_l, Z.gt_lt, C.
Qed.

Lemma same_sign {f} (P : 0 < f) a : (0 < a <-> 0 < f * a) /\ (0 = a <-> 0 = f * a).
Proof. split; split; intro; nra. Qed.

Lemma multiple q {a} : 0 = a -> 0 = q * a.
Proof. intros <-. ring. Qed.

Definition weak {a} : 0 < a -> 0 <= a := Rlt_le 0 a.

Definition product {a b} : 0 <= a -> 0 <= b -> 0 <= a * b := Rmult_le_pos a b.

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

Lemma semidefinite (c : positive) form l : IZR (Zpos c) * form = total l -> 0 <= form.
Proof. pose proof (total_nonnegative l). pose proof (weight_positive c). nra. Qed.

Fixpoint square_norm (x : R) (xs : list R) : R :=
  match xs with [] => x ^ 2 | y :: rest => x ^ 2 + square_norm y rest end.

Lemma norm_cases xs : forall x,
  0 < square_norm x xs \/ 0 = square_norm x xs /\ for_each (fun y => 0 = y) x xs.
Proof.
  assert (Z : forall x, 0 < x ^ 2 \/ 0 = x ^ 2 /\ 0 = x).
  { intro x. destruct (Rtotal_order x 0) as [C | [C | C]]; [left | right; split | left]; nra. }
  induction xs as [|y xs IH]; intro x; cbn [square_norm for_each]; [apply Z|].
  destruct (Z x) as [A | [A B]], (IH y) as [C | [C D]]; try (left; lra).
  right. split; [lra | now split].
Qed.

Lemma definite (c t : positive) form x xs l :
  IZR (Zpos c) * form = IZR (Zpos t) * square_norm x xs + total l ->
  0 < form \/ for_each (fun y => 0 = y) x xs.
Proof.
  pose proof (total_nonnegative l). pose proof (weight_positive c).
  destruct (norm_cases xs x) as [N | [_ N]]; [left | now right].
  pose proof (strict_product (weight_positive t) N). nra.
Qed.
