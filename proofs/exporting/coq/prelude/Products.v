(* The kernel's axioms on finite products, divisors and angles, proved. *)

From Coq Require Import Lra Lia List Permutation Classical.
Require Import Model Sums.

Lemma product_listed T (D : set T) l f :
  NoDup l -> (forall x, In x l <-> D x) -> product D f = multiplied l f.
Proof.
  intros N H; destruct (elements_spec D) as [M K]; unfold product.
  assert (P : Permutation (elements D) l)
    by (apply NoDup_Permutation; trivial; intro; rewrite H; apply K).
  clear -P; induction P; simpl; [| rewrite IHP | ring | rewrite IHP1]; trivial.
Qed.

Lemma prod_empty (X : sort) (D : set X) f : (\forall x in D, False) -> \prod_(x in D) f x = 1.
Proof. intro H; apply (product_listed X D nil); [constructor | firstorder]. Qed.

Lemma prod_remove (X : sort) (D E : set X) f a :
  a \in D /\ (\forall x in D, equal X x a \/ x \in E) /\ (\forall x in E, ~ equal X x a /\ x \in D) ->
  \prod_(x in D) f x = f a * \prod_(x in E) f x.
Proof.
  intros [A [B C]]; destruct (elements_spec E) as [N K].
  apply (product_listed X D (a :: elements E)).
  - constructor; [rewrite K; intros [[] _]%C; apply equal_is_eq |]; trivial.
  - intro x; simpl; rewrite K; split; [intros [<- | []%C]; trivial |].
    intros [->%equal_is_eq |]%B; auto.
Qed.

Lemma product_remove T (D E : set T) f a :
  D a -> (forall x, E x <-> D x /\ x <> a) -> product D f = f a * product E f.
Proof.
  intros A H; apply (prod_remove (sort_of T a)); repeat split; trivial; try apply H; trivial.
  intros x K; simpl; rewrite H; destruct (classic (x = a)); auto.
Qed.

Lemma prod_last (a b : int) f :
  \prod_(i in range a b) f i = If a < b then (\prod_(i in range a (b - 1)) f i) * f (b - 1)%I else 1.
Proof.
  cases; [rewrite Rmult_comm; apply (product_remove _ _ _ f) | apply (prod_empty int_sort); intro];
    simpl; intros; [destruct (gap a b) | rewrite int_differ; simpl; destruct (gap x b) |]; lra.
Qed.

Lemma prod_zero (X : sort) (D : set X) f a : a \in D /\ f a = 0 -> \prod_(x in D) f x = 0.
Proof.
  intros [A Z]; rewrite (product_remove _ D (select D (fun x => x <> a)) _ a A), Z; [ring | reflexivity].
Qed.

Lemma prod_exp (X : sort) (D : set X) f :
  (\forall x in D, f x > 0) -> \prod_(x in D) f x = exp (\sum_(x in D) ln (f x)).
Proof.
  intro H; assert (K : Forall (fun x => f x > 0) (elements D))
    by (apply Forall_forall; intros; apply H, elements_spec; trivial).
  unfold product, sum; induction K; simpl; [rewrite exp_0 | rewrite exp_plus, exp_ln, IHK]; trivial.
Qed.

Lemma bezout (m n : int) :
  gcd m n >= 0 /\ (\exists a in integers, m = a * gcd m n :> R) /\
  (\exists b in integers, n = b * gcd m n :> R) /\
  \exists x in integers, \exists y in integers, gcd m n = x * m + y * n :> R.
Proof.
  unfold gcd; destruct (real_integral m) as [p ->], (real_integral n) as [q ->].
  rewrite !floor_IZR; cbn [real of_Z].
  destruct (Z.gcd_divide_l p q) as [a A], (Z.gcd_divide_r p q) as [b B].
  destruct (Z.gcd_bezout p q _ eq_refl) as [x [y C]].
  split; [apply Rle_ge, IZR_le, Z.gcd_nonneg |]; split; [| split].
  - exists (of_Z a); split; [apply real_integral | simpl; rewrite <- mult_IZR, <- A; trivial].
  - exists (of_Z b); split; [apply real_integral | simpl; rewrite <- mult_IZR, <- B; trivial].
  - exists (of_Z x); split; [apply real_integral |]; exists (of_Z y); split; [apply real_integral |].
    simpl; rewrite <- !mult_IZR, <- plus_IZR, C; trivial.
Qed.

Definition sine_sum := sin_plus.
Definition cosine_sum := cos_plus.

Lemma pythagoras x : sin x ** 2 + cos x ** 2 = 1.
Proof. rewrite !power_IZR, <- (sin2_cos2 x); unfold Rsqr; simpl; ring. Qed.

Lemma half_turn x : PI > 0 /\ sin PI = 0 /\ (0 < x /\ x < PI -> sin x > 0).
Proof. repeat split; [apply PI_RGT_0 | apply sin_PI | intros []; apply sin_gt_0; trivial]. Qed.

Lemma reflection x : sin (- x) = - sin x /\ cos (- x) = cos x.
Proof. split; [apply sin_neg | apply cos_neg]. Qed.
