(* The rule `arithmetic`: sums of products of polynomials whose signs are known. *)

From Coq Require Import Reals QArith Lra Bool.
Require Import Basics Trees Polynomials.
Local Open Scope R_scope.

Inductive comparison := Less | AtMost | Equal | AtLeast | Greater | Denied (c : comparison).

(* `Apart` compares integers, which are at least 1 apart if they differ. *)
Inductive fact := Compare (c : comparison) (a b : expression) | Apart (c : comparison) (a b : expression).
Inductive facts := Only (f : fact) | Also (f : fact) (rest : facts).

(* Facts and lines are numbered together, from 1. *)
Inductive product := Weight (q : Q) | Factor (i : positive) (p : product) | Square (i : positive) (p : product).
Inductive line := Nothing | Term (p : product) (rest : line).
Inductive lines := Absurd | Free (e : expression) (rest : lines) | Line (l : line) (rest : lines).

Record signs := May { negative : bool; null : bool; positive_ : bool }.
Definition signed := (polynomial * signs)%type.

Fixpoint allowed c :=
  match c with
  | Less => May true false false
  | AtMost => May true true false
  | Equal => May false true false
  | AtLeast => May false true true
  | Greater => May false false true
  | Denied c => let (n, z, p) := allowed c in May (negb n) (negb z) (negb p)
  end.

Definition of_product (s t : signs) :=
  let (n, z, p) := s in let (m, y, q) := t in May (n && q || p && m) (z || y) (n && m || p && q).
Definition of_square (s : signs) := let (n, z, p) := s in May false z (n || p).
Definition of_sum (s t : signs) :=
  let (n, z, p) := s in let (m, y, q) := t in May (n || m) (z && y || n && q || p && m) (p || q).

Definition of_fact f : signed :=
  match f with
  | Compare c a b => (expand Leaf (Sub a b), allowed c)
  | Apart c a b =>
    match allowed c with
    | May true false false => (expand Leaf (Add (Sub a b) (Const 1)), allowed AtMost)
    | May false false true => (expand Leaf (Sub (Sub a b) (Const 1)), allowed AtLeast)
    | s => (expand Leaf (Sub a b), s)
    end
  end.

Definition nothing : signed := (Scalar 0, allowed Equal).

Fixpoint multiplied table p : signed :=
  match p with
  | Weight q => (Scalar q, allowed match Qnum q with Z0 => Equal | Zpos _ => Greater | _ => Less end)
  | Factor i p =>
    let (a, s) := get nothing table i in let (b, t) := multiplied table p in (mul a b, of_product s t)
  | Square i p =>
    let (a, s) := get nothing table i in let (b, t) := multiplied table p in
    (mul a (mul a b), of_product (of_square s) t)
  end.

Fixpoint added table l : signed :=
  match l with
  | Nothing => nothing
  | Term p l => let (a, s) := multiplied table p in let (b, t) := added table l in (add a b, of_sum s t)
  end.

Fixpoint ends_absurd table i (last : signed) l :=
  let next := ends_absurd (put nothing table i last) (Pos.succ i) in
  match l with
  | Absurd => is_zero (fst last) && negb (null (snd last))
  | Free e l => next (expand Leaf e, May true true true) l
  | Line x l => next (added (put nothing table i last) x) l
  end.

Fixpoint contradict table i fs l :=
  match fs with
  | Only f => ends_absurd table i (of_fact f) l
  | Also f fs => contradict (put nothing table i (of_fact f)) (Pos.succ i) fs l
  end.

Definition contradictory := contradict Leaf 1.

Definition has s x :=
  x < 0 /\ negative s = true \/ x = 0 /\ null s = true \/ x > 0 /\ positive_ s = true.

Fixpoint compares c x y :=
  match c with
  | Less => x < y | AtMost => x <= y | Equal => x = y | AtLeast => x >= y | Greater => x > y
  | Denied c => ~ compares c x y
  end.

Ltac by_sign x :=
  destruct (Rtotal_order x 0) as [? | [? | ?]];
  try (left; split; [assumption |]); try (right; left; split; [assumption |]);
  try (right; right; split; [assumption |]).

Ltac by_table := simpl; rewrite ?andb_true_r, ?orb_true_r; simpl; rewrite ?orb_true_r; trivial.

Lemma has_allowed c x y : compares c x y <-> has (allowed c) (x - y).
Proof.
  unfold has; induction c; simpl; try (intuition (discriminate || lra)).
  rewrite IHc; destruct (allowed c) as [[] [] []]; simpl;
    destruct (Rtotal_order (x - y) 0) as [? | [? | ?]]; intuition (discriminate || lra).
Qed.

Lemma has_product s t x y : has s x -> has t y -> has (of_product s t) (x * y).
Proof.
  destruct s, t; intros [[? A] | [[? A] | [? A]]] [[? B] | [[? B] | [? B]]]; simpl in A, B;
    rewrite A, B; by_sign (x * y); by_table; exfalso; nra.
Qed.

Lemma has_square s x : has s x -> has (of_square s) (x * x).
Proof.
  destruct s; intros [[? A] | [[? A] | [? A]]]; simpl in A; rewrite A; by_sign (x * x);
    by_table; exfalso; nra.
Qed.

Lemma has_sum s t x y : has s x -> has t y -> has (of_sum s t) (x + y).
Proof.
  destruct s, t; intros [[? A] | [[? A] | [? A]]] [[? B] | [[? B] | [? B]]]; simpl in A, B;
    rewrite A, B; by_sign (x + y); by_table; exfalso; lra.
Qed.

Section Soundness.
  Variables (numbers : tree R) (tests : tree Prop).
  Let value := value numbers tests.
  Let at_ := at_ numbers tests.
  Let right (e : signed) := has (snd e) (at_ (fst e)).

  Definition states f := match f with Compare c a b | Apart c a b => compares c (value a) (value b) end.
  Fixpoint all_hold fs := match fs with Only f => states f | Also f fs => states f /\ all_hold fs end.
  Definition if_integral f (goal : Prop) :=
    match f with Compare _ _ _ => goal | Apart _ a b => integral (value a - value b) -> goal end.
  Fixpoint if_all_integral fs goal :=
    match fs with Only f => if_integral f goal | Also f fs => if_integral f (if_all_integral fs goal) end.

  Lemma fact_right f (goal : Prop) : ((states f -> right (of_fact f)) -> goal) -> if_integral f goal.
  Proof.
    destruct f as [c a b | c a b]; [intro H | intros H I]; apply H; intros K%has_allowed;
      unfold right, at_, of_fact.
    - cbn [fst snd]; rewrite at_plain; exact K.
    - pose proof (integral_apart I (integral_IZR 0)); pose proof (integral_apart (integral_IZR 0) I).
      destruct (allowed c) as [[] [] []] eqn:E; cbn [fst snd]; rewrite at_plain; try exact K;
        [apply (has_allowed Less) in K | apply (has_allowed Greater) in K];
        cbn [Polynomials.value]; fold value; change (rational 1) with 1;
        [replace (_ + 1) with (value a + 1 - value b) by ring |];
        apply has_allowed; simpl in *; lra.
  Qed.

  Lemma nothing_right : right nothing.
  Proof. right; left; split; [apply Q2R_whole | trivial]. Qed.

  Lemma added_right table l : (forall i, right (get nothing table i)) -> right (added table l).
  Proof.
    intro T; assert (P : forall p, right (multiplied table p)).
    { induction p as [[z d] | i p | i p]; cbn [multiplied].
      2, 3: specialize (T i); destruct get, multiplied; unfold right, at_; cbn [fst snd];
        rewrite !at_mul, <- ?Rmult_assoc; apply has_product; auto using has_square.
      assert (0 < / IZR (Zpos d)) by (apply Rinv_0_lt_compat, IZR_lt; reflexivity).
      unfold right; cbn [fst snd Qnum]; rewrite <- (Rminus_0_r (at_ _)); apply has_allowed.
      destruct z as [| p | p]; simpl; unfold Q2R; simpl;
        [| pose proof (IZR_lt 0 (Zpos p) eq_refl) | pose proof (IZR_lt (Zneg p) 0 eq_refl)]; nra. }
    induction l; cbn [added]; [apply nothing_right |].
    specialize (P p); destruct multiplied, added; unfold right, at_; cbn [fst snd].
    rewrite at_add; apply has_sum; trivial.
  Qed.

  Lemma never_absurd l : forall table i last,
    ends_absurd table i last l = true -> (forall j, right (get nothing table j)) -> ~ right last.
  Proof.
    induction l; cbn [ends_absurd]; intros table i last H T L;
      pose proof (put_keeps (fun _ => right) _ _ i _ T L) as K.
    - apply andb_prop in H as [Z%(at_zero numbers tests) N%negb_true_iff].
      unfold right, has, at_ in L; rewrite Z, N in L; intuition (discriminate || lra).
    - apply (IHl _ _ _ H K); unfold right; cbn [fst snd]; by_sign (at_ (expand Leaf e)); trivial.
    - apply (IHl _ _ _ H K), added_right, K.
  Qed.

  Theorem arithmetic fs l : contradictory fs l = true -> if_all_integral fs (~ all_hold fs).
  Proof.
    enough (G : forall table i (goal : Prop), contradict table i fs l = true ->
      (((forall j, right (get nothing table j)) -> ~ all_hold fs) -> goal) -> if_all_integral fs goal).
    { intro H; apply (G _ _ _ H); intro K; apply K; intro; apply nothing_right. }
    induction fs; simpl; intros table i goal H K; apply fact_right; intro F.
    - apply K; intros T S; exact (never_absurd _ _ _ _ H T (F S)).
    - apply (IHfs _ _ _ H); intro N; apply K; intros T [S A].
      apply N; [apply (put_keeps (fun _ => right)) |]; auto.
  Qed.
End Soundness.
