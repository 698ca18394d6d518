(* The kernel's axioms on finite sums, sets and extrema, proved. They keep the kernel's names. *)

From Coq Require Import Lra Lia List Permutation ClassicalEpsilon.
Require Import Model.

Ltac reals := cbn [real int_add int_sub int_mul int_neg of_Z of_nat] in *.
Ltac members :=
  cbv [subset every inter without] in *;
  cbn [member select union subsets range empty listed among] in *;
  cbv [subset every] in *; cbn [member select union] in *.

Lemma gap (a b : int) : a + 1 <= b \/ b <= a.
Proof. destruct (Rlt_le_dec a b); auto using integral_apart, real_integral. Qed.

Lemma by_measure {T} (m : T -> int) (P : T -> Prop) :
  (forall x, (forall y, 0 <= m y < m x -> P y) -> P x) -> forall x, P x.
Proof.
  intros H x; assert (exists n, m x < INR n) as [n N].
  { exists (Z.to_nat (up (m x))); rewrite INR_IZR_INZ.
    apply (Rlt_le_trans _ _ _ (proj1 (archimed _))), IZR_le; lia. }
  revert x N.
  induction n; intros x N; apply H; intros y Y; [simpl in N; lra | apply IHn].
  rewrite S_INR in N; destruct (gap (m y) (m x)); lra.
Qed.

Lemma upwards (a : int) (P : int -> Prop) :
  P a -> (forall b : int, a + 1 <= b -> P (b - 1)%I -> P b) -> forall b : int, a <= b -> P b.
Proof.
  intros A S; apply (by_measure (fun b => b - a)%I (fun b => a <= b -> P b)); intros b H L.
  destruct (gap a b); [apply S, H; reals; lra | rewrite (int_eq b a) by lra; exact A].
Qed.

Section Sums.
  Context {T : Type}.
  Implicit Types (D E : set T) (f g : T -> R).

  Lemma elements_spec D : NoDup (elements D) /\ forall x, In x (elements D) <-> D x.
  Proof. unfold elements; apply epsilon_spec, finite_listed, member_finite. Qed.

  Lemma sum_listed D l f : NoDup l -> (forall x, In x l <-> D x) -> sum D f = total l f.
  Proof.
    intros N H; destruct (elements_spec D) as [M K]; unfold sum.
    assert (P : Permutation (elements D) l)
      by (apply NoDup_Permutation; trivial; intro; rewrite H; apply K).
    clear -P; induction P; simpl; lra.
  Qed.

  Lemma sum_same D E f : (forall x, D x <-> E x) -> sum D f = sum E f.
  Proof. intros ->%set_eq; trivial. Qed.

  Lemma sum_le D f g : (forall x, D x -> f x <= g x) -> sum D f <= sum D g.
  Proof.
    intro H; assert (K : Forall (fun x => f x <= g x) (elements D))
      by (apply Forall_forall; intros; apply H, elements_spec; trivial).
    unfold sum; induction K; simpl; lra.
  Qed.

  Lemma sum_eq D f g : (forall x, D x -> f x = g x) -> sum D f = sum D g.
  Proof. intro H; apply Rle_antisym; apply sum_le; intros x ->%H; lra. Qed.

  Lemma sum_plus D f g : sum D (fun x => f x + g x) = sum D f + sum D g.
  Proof. unfold sum; induction (elements D); simpl; lra. Qed.

  Lemma sum_scale D c f : sum D (fun x => c * f x) = c * sum D f.
  Proof. unfold sum; induction (elements D); simpl; lra. Qed.

  Lemma sum_zero D : sum D (fun _ => 0) = 0.
  Proof. unfold sum; induction (elements D); simpl; lra. Qed.

  Lemma sum_none D f : (forall x, ~ D x) -> sum D f = 0.
  Proof. intro H; rewrite <- (sum_zero D); apply sum_eq; intros x []%H. Qed.

  Lemma sum_only D a f : (forall x, D x <-> x = a) -> sum D f = f a.
  Proof.
    intro H; rewrite (sum_listed D (a :: nil)); [simpl; lra | repeat constructor; auto |].
    intro; rewrite H; simpl; intuition.
  Qed.

  Lemma sum_select D P f : sum (select D P) f = sum D (fun x => ite (P x) (f x) 0).
  Proof.
    destruct (elements_spec D) as [N H].
    rewrite (sum_listed _ (filter (fun x => ite (P x) true false) (elements D))).
    - unfold sum; clear; induction (elements D); simpl; cases; simpl; lra.
    - apply NoDup_filter, N.
    - intro; rewrite filter_In, H; simpl; cases; intuition discriminate.
  Qed.

  Lemma sum_split D P f : sum D f = sum (select D P) f + sum (select D (fun x => ~ P x)) f.
  Proof. rewrite !sum_select, <- sum_plus; apply sum_eq; intros; cases; lra. Qed.

  Lemma sum_remove D E a f : D a -> (forall x, E x <-> D x /\ x <> a) -> sum D f = f a + sum E f.
  Proof.
    intros A H; rewrite (sum_split D (fun x => x = a)); f_equal;
      [apply sum_only | apply sum_same]; intro; simpl; rewrite ?H; intuition congruence.
  Qed.

  Lemma by_elements (P : set T -> Prop) :
    (forall D, (forall x, ~ D x) -> P D) ->
    (forall D E a, D a -> (forall x, E x <-> D x /\ x <> a) -> P E -> P D) -> forall D, P D.
  Proof.
    intros Z S D; destruct (member_finite D) as [l H]; revert D H.
    induction l as [| a l IH]; intros D H; [exact (Z D H) |].
    destruct (classic (D a)) as [A | A].
    - apply (S D (select D (fun x => x <> a)) a A), IH; [reflexivity |].
      intros x [[]%H ?]; [congruence | trivial].
    - apply IH; intros x K; destruct (H x K); [congruence | trivial].
  Qed.

  Lemma len_remove D E a : D a -> (forall x, E x <-> D x /\ x <> a) -> len D = 1 + len E :> R.
  Proof. exact (sum_remove D E a (fun _ => 1)). Qed.

  Lemma len_none D : (forall x, ~ D x) -> len D = 0 :> R.
  Proof. exact (sum_none D (fun _ => 1)). Qed.

  Lemma len_monotone D E : subset D E -> 0 <= len D <= len E.
  Proof.
    intro H; split; simpl; [rewrite <- (sum_zero D); apply sum_le; intros; lra |].
    rewrite (sum_same D (select E D)), sum_select by (simpl; firstorder).
    apply sum_le; intros; cases; lra.
  Qed.

  Lemma highest D f a : D a -> exists b, D b /\ forall x, D x -> f x <= f b.
  Proof.
    revert a; induction D as [D N | D E c C H IH] using by_elements; intros a A; [elim (N a A) |].
    assert (K : forall x, D x -> x = c \/ E x) by (intro; rewrite H; tauto).
    destruct (classic (exists e, E e)) as [[e [b [B M]]%IH] | N].
    - destruct (Rle_lt_dec (f c) (f b)); [exists b | exists c];
        (split; [trivial; apply H, B | intros x [-> | ?%M]%K; lra]).
    - exists c; split; [trivial | intros x [-> | ?]%K; [lra | elim N; eauto]].
  Qed.
End Sums.

Lemma sum_swap {S T} (D : set S) (E : set T) f :
  \sum_(x in D) \sum_(y in E) f x y = \sum_(y in E) \sum_(x in D) f x y.
Proof.
  unfold sum at 1 4; induction (elements D); simpl; [| rewrite IHl]; symmetry;
    [apply sum_zero | apply sum_plus].
Qed.

Lemma sum_fibres {S T} (D : set S) (E : set T) g f : (forall x, D x -> E (g x)) ->
  sum D f = \sum_(y in E) sum (select D (fun x => g x = y)) f.
Proof.
  intro H; erewrite (sum_eq E) by (intros; apply sum_select).
  rewrite sum_swap; apply sum_eq; intros x ?%H.
  rewrite <- (sum_select E _ (fun _ => f x)), (sum_only _ (g x)); simpl; intuition congruence.
Qed.

Lemma sum_bijection {S T} (D : set S) (E : set T) f to back :
  (forall x, D x -> E (to x) /\ back (to x) = x) -> (forall y, E y -> D (back y) /\ to (back y) = y) ->
  \sum_(x in D) f (to x) = sum E f.
Proof.
  intros A B; rewrite (sum_fibres D E to) by apply A; apply sum_eq; intros y [? K]%B.
  rewrite (sum_only _ (back y)), K; [trivial |].
  intro x; specialize (A x); simpl; intuition congruence.
Qed.

Lemma the_unique (P : R -> Prop) m : P m -> (forall n, P n -> n = m) -> the P = m.
Proof. intros H U; apply U, the_spec; eauto. Qed.

Lemma sum_congruence (X : sort) (D : set X) f g :
  (\forall x in D, f x = g x) -> \sum_(x in D) f x = \sum_(x in D) g x.
Proof. apply sum_eq. Qed.

Lemma sum_monotone (X : sort) (D : set X) f g :
  (\forall x in D, f x <= g x) -> \sum_(x in D) f x <= \sum_(x in D) g x.
Proof. apply sum_le. Qed.

Lemma sum_restrict (X : sort) (D E : set X) f :
  (\forall x in D, x \in E) -> \sum_(x in D) f x = \sum_(x in E) (If x \in D then f x else 0).
Proof. intro; rewrite <- sum_select; apply sum_same; simpl; firstorder. Qed.

Lemma sum_single (X : sort) (D : set X) f a :
  \sum_(x in D) (If equal X x a then f x else 0) = If a \in D then f a else 0.
Proof.
  rewrite <- sum_select; cases; [apply sum_only | apply sum_none]; intro; simpl;
    rewrite equal_is_eq; intuition (subst; tauto).
Qed.

Lemma sum_exchange (X Y : sort) (D : set X) (E : set Y) f :
  \sum_(x in D) \sum_(y in E) f x y = \sum_(y in E) \sum_(x in D) f x y.
Proof. apply sum_swap. Qed.

Lemma sum_reindex (X Y : sort) (D : set X) (E : set Y) f to back :
  (\forall x in D, to x \in E /\ equal X (back (to x)) x) /\
  (\forall y in E, back y \in D /\ equal Y (to (back y)) y) ->
  \sum_(x in D) f (to x) = \sum_(y in E) f y.
Proof.
  intros [A B]; apply (sum_bijection D E f to back); intros ? ?; rewrite <- equal_is_eq; auto.
Qed.

(* Where X or Y is `int`, the functions into it are real-valued. *)

Lemma floor_real (n : int) : floor n = n.
Proof. apply int_eq; destruct n as [? [z ->]]; simpl; rewrite floor_IZR; trivial. Qed.

Lemma sum_reindex_Y (X : sort) (D : set X) (E : set int) f (to : X -> R) back :
  (\forall x in D, as_reals E (to x) /\ equal X (back (floor (to x))) x) /\
  (\forall y in E, back y \in D /\ to (back y) = y) ->
  \sum_(x in D) f (floor (to x)) = \sum_(y in E) f y.
Proof.
  intros [A B]; apply (sum_reindex X int_sort D E f (fun x => floor (to x)) back); split.
  - intros x [[] ?]%A; auto.
  - intros y [? ->]%B; rewrite floor_real; simpl; auto.
Qed.

Lemma sum_reindex_X (Y : sort) (D : set int) (E : set Y) f to (back : Y -> R) :
  (\forall x in D, to x \in E /\ back (to x) = x) /\
  (\forall y in E, as_reals D (back y) /\ equal Y (to (floor (back y))) y) ->
  \sum_(x in D) f (to x) = \sum_(y in E) f y.
Proof.
  intros [A B]; apply (sum_reindex int_sort Y D E f to (fun y => floor (back y))); split.
  - intros x [? ->]%A; rewrite floor_real; simpl; auto.
  - intros y [[] ?]%B; auto.
Qed.

Lemma sum_reindex_XY (D E : set int) f (to back : int -> R) :
  (\forall x in D, as_reals E (to x) /\ back (floor (to x)) = x) /\
  (\forall y in E, as_reals D (back y) /\ to (floor (back y)) = y) ->
  \sum_(x in D) f (floor (to x)) = \sum_(y in E) f y.
Proof.
  intros [A B]; apply (sum_bijection D E f (fun x => floor (to x)) (fun y => floor (back y)));
    [intros x [[] ->]%A | intros x [[] ->]%B]; auto using floor_real.
Qed.

Lemma int_differ (a b : int) : a <> b <-> real a <> b.
Proof. split; intros H E; apply H; [apply int_eq, E | congruence]. Qed.

Lemma sum_first (a b : int) f :
  \sum_(i in range a b) f i = If a < b then f a + \sum_(i in range (a + 1) b) f i else 0.
Proof.
  cases; [apply (sum_remove _ _ a f) | apply sum_none]; simpl; intros; try lra.
  rewrite int_differ; destruct (gap a x); lra.
Qed.

Lemma sum_last (a b : int) f :
  \sum_(i in range a b) f i = If a < b then \sum_(i in range a (b - 1)) f i + f (b - 1)%I else 0.
Proof.
  cases; [rewrite Rplus_comm; apply (sum_remove _ _ _ f) | apply sum_none]; simpl; intros;
    [destruct (gap a b) | rewrite int_differ; simpl; destruct (gap x b) |]; lra.
Qed.

Lemma sum_telescope (a b : int) f :
  \sum_(i in range a b) (f (i + 1)%I - f i) = If a <= b then f b - f a else 0.
Proof.
  cases; [| apply sum_none; simpl; intros; lra].
  revert b C; apply upwards; [| intros b L IH]; rewrite sum_last; cases; try lra.
  rewrite IH, (int_eq (b - 1 + 1) b) by (simpl; lra); lra.
Qed.

Lemma len_zero (X : sort) (D : set X) : len D >= 0 /\ (len D = 0 :> R <-> D = D \setminus D).
Proof.
  assert (P : forall E : set X, 0 <= len E) by (intro E; apply (len_monotone E E); firstorder).
  split; [apply Rle_ge, P | split; [intro Z | intros ->; apply len_none; simpl; tauto]].
  apply set_eq; intro a; split; [intro A | simpl; tauto].
  rewrite (len_remove D (select D (fun x => x <> a)) a A) in Z by reflexivity.
  specialize (P (select D (fun x => x <> a))); lra.
Qed.

Lemma len_split (X : sort) (D E : set X) : len D = len (D \cap E) + len (D \setminus E) :> R.
Proof. apply (sum_split D E). Qed.

Lemma len_single (X : sort) (D : set X) a : len (D \cap \{a\}) = (If a \in D then 1 else 0) :> R.
Proof. rewrite <- (sum_single X D (fun _ => 1)); apply sum_select. Qed.

Lemma len_range (a b : int) : len (range a b) = Rmax (b - a) 0 :> R.
Proof.
  transitivity (\sum_(i in range a b) (real (i + 1) - i)); [apply sum_eq; simpl; intros; lra |].
  rewrite (sum_telescope a b real); unfold Rmax; cases; destruct Rle_dec; lra.
Qed.

Lemma tuple_entries (X Y : sort) (D : set X) (E : set Y) f :
  f \in tuples D E -> \forall x in D, f x \in E.
Proof. intros H x; apply H. Qed.

Definition tuple_entries_Y X D E := tuple_entries X real_sort D (real_set E).

Lemma max_attained (X : sort) (D : X -> Prop) f a :
  a \in D /\ (\forall x in D, f x <= f a) -> \max_(x in D) f x = f a.
Proof.
  intros [A H]; apply the_unique; [split; [exists a |]; auto |].
  intros n [[x [?%H <-]] K]; specialize (K a A); simpl in *; lra.
Qed.

Lemma min_attained (X : sort) (D : X -> Prop) f a :
  a \in D /\ (\forall x in D, f x >= f a) -> \min_(x in D) f x = f a.
Proof.
  intros [A H]; apply the_unique; [split; [exists a |]; auto |].
  intros n [[x [?%H <-]] K]; specialize (K a A); simpl in *; lra.
Qed.

Lemma max_finite (X : sort) (D : set X) f a :
  a \in D -> f a <= \max_(x in D) f x /\ \exists y in D, f y = \max_(x in D) f x.
Proof.
  intro A; destruct (highest D f a A) as [b [B H]].
  rewrite (max_attained X D f b (conj B H)); split; [| exists b]; auto.
Qed.

Lemma min_finite (X : sort) (D : set X) f a :
  a \in D -> f a >= \min_(x in D) f x /\ \exists y in D, f y = \min_(x in D) f x.
Proof.
  intro A; destruct (highest D (fun x => - f x) a A) as [b [B K]].
  assert (H : \forall x in D, f x >= f b) by (intros x ?%K; lra).
  rewrite (min_attained X D f b (conj B H)); split; [| exists b]; auto.
Qed.

Lemma least_bound {T} (D : T -> Prop) f a M :
  D a -> above D f M -> exists m, above D f m /\ forall b, above D f b -> m <= b.
Proof.
  intros A H; destruct (completeness (fun y => exists x, D x /\ f x = y)) as [m [U L]].
  - exists M; intros y [x [? <-]]; auto.
  - eauto.
  - exists m; split; [intros x ?; apply U; eauto | intros b B; apply L; intros y [x [? <-]]; auto].
Qed.

Lemma supremum (X : sort) (D : X -> Prop) f a M :
  a \in D /\ (\forall x in D, f x <= M) -> f a <= \sup_(x in D) f x <= M.
Proof.
  intros [A H]; destruct (the_spec _ (least_bound D f a M A H)) as [U L].
  exact (conj (U a A) (L M H)).
Qed.

Lemma infimum (X : sort) (D : X -> Prop) f a M :
  a \in D /\ (\forall x in D, f x >= M) -> f a >= \inf_(x in D) f x /\ \inf_(x in D) f x >= M.
Proof.
  intros [A H]; assert (E : exists m, below D f m /\ forall b, below D f b -> m >= b).
  { destruct (least_bound D (fun x => - f x) a (- M) A) as [m [U L]]; [intros x ?%H; lra |].
    exists (- m); split; [intros x ?%U; lra | intros b B].
    enough (m <= - b) by lra; apply L; intros x ?%B; lra. }
  destruct (the_spec _ E) as [U L]; exact (conj (U a A) (L M H)).
Qed.
