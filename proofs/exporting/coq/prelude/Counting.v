(* The kernel's axioms on powers, factorials, binomial coefficients and subsets, proved. *)

From Coq Require Import Lra Lia Classical.
Require Import Model Sums.

Lemma power_step x (n : int) :
  ite (n = 0 :> R) (x ** n = 1) (n > 0 \/ x <> 0 -> x ** n = x * x ** (n - 1)).
Proof.
  destruct n as [? [z ->]]; simpl; cases; [rewrite C, power_IZR; trivial |].
  rewrite <- minus_IZR, !power_IZR; intros [H%lt_IZR | H].
  - replace z with (Z.of_nat (S (Z.to_nat (z - 1)))) at 1 by lia.
    rewrite <- pow_powerRZ; simpl; rewrite pow_powerRZ; do 2 f_equal; lia.
  - replace z with (1 + (z - 1))%Z at 1 by lia; rewrite powerRZ_add by exact H; simpl; ring.
Qed.

Lemma natural (n : int) : n >= 0 -> exists m, real n = INR m.
Proof.
  destruct n as [? [z ->]]; simpl; intros H%Rge_le%le_IZR.
  exists (Z.to_nat z); rewrite INR_IZR_INZ; f_equal; lia.
Qed.

Lemma power_INR x n : x ** INR n = x ^ n.
Proof. rewrite INR_IZR_INZ, power_IZR, pow_powerRZ; trivial. Qed.

Lemma power_sum x (m n : int) : x <> 0 \/ m >= 0 /\ n >= 0 -> x ** (m + n) = x ** m * x ** n.
Proof.
  intros [H | [[a ->]%natural [b ->]%natural]]; [| rewrite <- plus_INR, !power_INR; apply pow_add].
  destruct m as [? [a ->]], n as [? [b ->]]; simpl.
  rewrite <- plus_IZR, !power_IZR; apply powerRZ_add, H.
Qed.

Lemma power_product x y (n : int) : n >= 0 \/ x * y <> 0 -> (x * y) ** n = x ** n * y ** n.
Proof.
  intros _; destruct n as [? [z ->]]; simpl; rewrite !power_IZR.
  destruct z; simpl; rewrite ?Rpow_mult_distr, ?Rinv_mult; ring.
Qed.

Lemma power_exp x y : x > 0 -> x ** y = exp (y * ln x).
Proof.
  intro H; unfold power; cases; trivial.
  destruct C as [z ->]; rewrite floor_IZR; apply powerRZ_Rpower, H.
Qed.

Lemma exp_sum x y : exp (x + y) = exp x * exp y.
Proof. apply exp_plus. Qed.

Lemma exp_tangent x : ite (x = 0) (exp x = 1) (exp x > Rmax 0 (1 + x)).
Proof. cases; [subst; apply exp_0 | apply Rmax_lub_lt; [apply exp_pos | apply exp_ineq1, C]]. Qed.

Lemma exp_increasing x y : x < y <-> exp x < exp y.
Proof. split; [apply Rpower.exp_increasing | apply exp_lt_inv]. Qed.

Lemma exp_log x : x > 0 -> exp (ln x) = x.
Proof. apply exp_ln. Qed.

Lemma power_sign x y :
  (x > 0 -> x ** y > 0) /\ (x = 0 /\ y > 0 -> x ** y = 0) /\
  (x = 1 -> x ** y = 1) /\ (x >= 1 /\ y >= 0 -> x ** y >= 1).
Proof.
  repeat split.
  - intro; rewrite power_exp by trivial; apply exp_pos.
  - intros [-> H]; destruct (classic (integral y)) as [I | I]; [| unfold power; cases; lra].
    generalize (power_step 0 (Int y I)); simpl; cases; [lra | intros ->; [ring | auto]].
  - intros ->; rewrite power_exp, ln_1, Rmult_0_r by lra; apply exp_0.
  - intros [A B]; rewrite power_exp by lra; apply Rle_ge.
    rewrite <- (Rpower_O x) by lra; apply Rle_Rpower; lra.
Qed.

Lemma square_root x : x >= 0 -> sqrt x >= 0 /\ sqrt x ** 2 = x.
Proof. intro; split; [apply Rle_ge, sqrt_pos | rewrite power_IZR; apply pow2_sqrt; lra]. Qed.

Lemma to_nat_INR (n : int) m : real n = INR m -> to_nat n = m.
Proof. unfold to_nat; intros ->; rewrite INR_IZR_INZ, floor_IZR; lia. Qed.

Lemma to_nat_step (n : int) : n >= 1 -> to_nat n = S (to_nat (n - 1)) /\ INR (to_nat n) = n.
Proof.
  intro; destruct (natural (n - 1)) as [m E]; [simpl; lra |].
  rewrite (to_nat_INR _ m E), (to_nat_INR n (S m)); rewrite ?S_INR; simpl in E; intuition lra.
Qed.

Lemma factorial_step (n : int) : n >= 1 -> factorial n = n * factorial (n - 1) :> R.
Proof.
  intros [E <-]%to_nat_step; unfold factorial; reals; rewrite <- mult_INR, E; trivial.
Qed.

Lemma factorial_zero (n : int) : n = 0 :> R -> factorial n = 1 :> R.
Proof. intro H; unfold factorial; rewrite (to_nat_INR n 0 H); trivial. Qed.

Lemma factorial_positive (n : int) :
  n >= 0 -> ite (n > 1) (factorial n >= n) (factorial n = 1 :> R).
Proof.
  intro; destruct (gap 0 n); reals; [| cases; [lra | apply factorial_zero; lra]].
  rewrite factorial_step by lra; cases; [| rewrite factorial_zero; reals; lra].
  assert (1 <= factorial (n - 1)) by apply (le_INR 1), lt_O_fact; nra.
Qed.

Lemma binomial_low (n k : int) : k <= 0 -> binomial n k = (If k = 0 :> R then 1 else 0) :> R.
Proof.
  intro; simpl; cases; try lra; rewrite (to_nat_INR k 0) by trivial; destruct (to_nat n); trivial.
Qed.

Lemma binomial_top (n k : int) : n = 0 :> R -> binomial n k = (If k = 0 :> R then 1 else 0) :> R.
Proof.
  intro H; destruct (gap 0 k); reals; [| apply binomial_low; trivial].
  simpl; cases; try lra; rewrite (to_nat_INR n 0 H), (proj1 (to_nat_step k ltac:(lra))); trivial.
Qed.

Lemma pascal (n k : int) :
  n >= 1 -> binomial n k = binomial (n - 1) k + binomial (n - 1) (k - 1) :> R.
Proof.
  intros [N _]%to_nat_step; destruct (gap 0 k); reals; [| rewrite !binomial_low; reals; cases; lra].
  simpl; cases; try lra; rewrite N, (proj1 (to_nat_step k ltac:(lra))); simpl; rewrite plus_INR; ring.
Qed.

Lemma binomial_ends (n k : int) : n >= 0 ->
  ite (k = 0 :> R \/ k = n :> R) (binomial n k = 1 :> R)
    (ite (0 < k < n) (binomial n k >= n) (binomial n k = 0 :> R)).
Proof.
  intros H%Rge_le; revert k; revert n H; refine (upwards 0 _ _ _).
  - intro; rewrite binomial_top; reals; cases; lra.
  - intros n N IH k; reals; rewrite pascal by lra; generalize (IH k) (IH (k - 1)%I).
    pose proof (gap 0 k); pose proof (gap k 0); pose proof (gap k n); reals; cases; lra.
Qed.

Lemma binomial_step (n k : int) : n >= 0 -> k * binomial n k = (n - k + 1) * binomial n (k - 1).
Proof.
  intros H%Rge_le; revert k; revert n H; refine (upwards 0 _ _ _).
  - intro; rewrite !binomial_top; reals; cases; lra.
  - intros n N IH k; reals; rewrite !(pascal n) by lra.
    generalize (IH k) (IH (k - 1)%I); reals; lra.
Qed.

Lemma binomial_row (n k : int) : n >= 1 -> (n - k) * binomial n k = n * binomial (n - 1) k.
Proof. intro H; rewrite pascal by exact H; generalize (binomial_step (n - 1) k); reals; lra. Qed.

Lemma binomial_factorials (n k : int) :
  0 <= k <= n -> binomial n k * factorial k * factorial (n - k) = factorial n.
Proof.
  intros [H K]; revert k H K; refine (upwards 0 _ _ _).
  - intro; rewrite binomial_low, (factorial_zero 0), (int_eq (n - 0) n); reals; cases; lra.
  - intros k L IH K; reals; rewrite <- IH, (factorial_step k), (factorial_step (n - (k - 1)));
      reals; try lra.
    rewrite (int_eq (n - (k - 1) - 1) (n - k)) by (reals; lra).
    transitivity (k * binomial n k * factorial (k - 1) * factorial (n - k));
      [| rewrite binomial_step by lra]; ring.
Qed.

Ltac same_set := apply set_eq; intro; members; firstorder tauto.

Lemma subsets_none {X} (T : set X) f : (forall x, ~ T x) -> sum (subsets T) f = f T.
Proof. intro H; apply sum_only; intro A; split; [intro; same_set | intros -> x; trivial]. Qed.

Lemma subsets_of_empty (T : set int) f : T = empty int -> \sum_(A in subsets T) f A = f (empty int).
Proof. intros ->; apply (subsets_none _ f); auto. Qed.

Lemma subsets_apart {X} (T C : set X) f : C \subseteq T ->
  \sum_(A in subsets T) f A =
  \sum_(J in subsets (T \setminus C)) \sum_(I in subsets C) f (I \cup J).
Proof.
  intro H; rewrite (sum_fibres _ (subsets (T \setminus C)) (fun A => A \setminus C));
    [| intros A S x [? ?]; split; auto].
  apply sum_eq; intros J S; symmetry.
  apply (sum_bijection _ _ f (fun I => I \cup J) (fun A => A \cap C)).
  - intros I K; repeat split; [| apply set_eq ..]; intro x;
      generalize (H x) (S x) (K x); simpl; tauto.
  - intros A [K <-]; split; [| apply set_eq]; intro x; simpl; tauto.
Qed.

Lemma subsets_split (T C : set int) f : C \subseteq T ->
  \sum_(A in subsets T) f A =
  \sum_(J in subsets (T \setminus C)) \sum_(I in subsets C) f (I \cup J).
Proof. apply subsets_apart. Qed.

Lemma subsets_without {X : sort} (T E : set X) a f : T a -> (forall x, E x <-> T x /\ x <> a) ->
  \sum_(A in subsets T) f A = \sum_(A in subsets E) (f A + f (A \cup \{a\})).
Proof.
  intros H K; assert (M : forall x, member \{a\} x <-> x = a) by (intro; apply equal_is_eq).
  generalize dependent \{a\}; intros C M.
  rewrite (subsets_apart T C) by (intros x ->%M; trivial).
  rewrite (set_eq (T \setminus C) E) by (intro; simpl; rewrite K, M; tauto).
  apply sum_eq; intros J _; rewrite (sum_split _ (fun I : set X => ~ I a)).
  rewrite (sum_only _ (empty X)), (sum_only _ C).
  - f_equal; f_equal; apply set_eq; simpl; tauto.
  - intro I; split; [intros [S N%NNPP] | intros ->; split; [intro | rewrite M]; tauto].
    apply set_eq; intro; split; [apply S | intros ->%M; trivial].
  - intro I; split; [intros [S N] | intros ->; split; [intros ? [] | auto]].
    apply set_eq; intro x; split; [intro Y; apply N | intros []]; rewrite <- (proj1 (M x)); auto.
Qed.

Lemma subsets_remove (T : set int) x f : x \in T ->
  \sum_(A in subsets T) f A = \sum_(A in subsets (T \setminus \{x\})) (f A + f (A \cup \{x\})).
Proof. intro H; apply subsets_without; [exact H | intro; rewrite int_differ; reflexivity]. Qed.

Lemma len_subsets (X : sort) (D : set X) : len (subsets D) = 2 ** len D :> R.
Proof.
  induction D as [D N | D E a A H IH] using by_elements.
  - rewrite (len_none D N), power_IZR; apply (subsets_none D (fun _ => 1) N).
  - rewrite (len_remove D E a A H), (power_sum 2 1), <- IH by lra; simpl.
    rewrite (subsets_without D E a _ A H), sum_plus, power_IZR; simpl; ring.
Qed.

Lemma subsets_of_size (T : set int) : forall k : int,
  \sum_(A in subsets T) (If len A = k :> R then 1 else 0) = binomial (len T) k.
Proof.
  induction T as [D N | D E a A H IH] using by_elements; intro k.
  - rewrite subsets_none, binomial_top, len_none by auto using len_none; cases; lra.
  - pose proof (len_remove D E a A H); destruct (len_zero _ E) as [P _].
    rewrite pascal, (int_eq (len D - 1) (len E)), <- !IH by (reals; simpl carrier in *; lra).
    rewrite (subsets_without D E a _ A H), <- sum_plus; apply sum_eq; intros B S; f_equal.
    enough (len (B \cup \{a\}) = 1 + len B :> R) by (reals; cbn [carrier int_sort] in *; cases; lra).
    apply (len_remove _ B a); [right; reflexivity |].
    intro x; generalize (S x); simpl; rewrite H, int_differ; tauto.
Qed.

Lemma subsets_by_size (T : set int) f :
  \sum_(A in subsets T) f (len A) = \sum_(i in range 0 (len T + 1)) binomial (len T) i * f i.
Proof.
  rewrite (sum_fibres _ (range 0 (len T + 1)) len) by (intros A ?%len_monotone; simpl in *; lra).
  apply sum_eq; intros i _; rewrite sum_select, <- subsets_of_size, Rmult_comm, <- sum_scale.
  apply sum_eq; intros A _; cases; subst; try lra; elim C; apply int_eq; trivial.
Qed.
