(* The error function, and the kernel's axioms on it, proved. *)

From Coq Require Import Lra Classical.
Require Import Model Sums.

Definition bell (t : R) : R := exp (- (t * t)).

Lemma bell_continuous t : continuity_pt bell t.
Proof. unfold bell; reg. Qed.

Lemma bell_integrable a b : Riemann_integrable bell a b.
Proof.
  destruct (Rle_lt_dec a b); [| apply RiemannInt_P1];
    apply continuity_implies_RiemannInt; auto using bell_continuous; lra.
Qed.

(* The integral from 0 to x, scaled so that it tends to 1. That the divisor is sqrt PI / 2 is not
   needed, and not proved. *)
Definition area (x : R) : R := RiemannInt (bell_integrable 0 x).
Definition erf (x : R) : R := area x / \sup_(t in reals) area t.

Lemma area_slope x : derivable_pt_lim area x (bell x).
Proof.
  assert (L : x - 1 <= x + 1) by lra.
  pose proof (@RiemannInt_P28 bell _ _ x L (fun t _ => bell_continuous t) ltac:(lra)) as D.
  apply (derivable_pt_lim_plus _ _ x _ _ (derivable_pt_lim_const (area (x - 1)) x)) in D.
  rewrite Rplus_0_l in D.
  apply (derivable_pt_lim_locally_ext _ _ x (x - 1) (x + 1)) with (3 := D); [lra |].
  intros t T; unfold plus_fct, fct_cte, primitive; do 2 (destruct Rle_dec; [| lra]).
  apply RiemannInt_P26.
Qed.

Lemma area_zero : area 0 = 0.
Proof. apply RiemannInt_P9. Qed.

Lemma area_increasing x y : x < y -> area x < area y.
Proof.
  intro L; destruct (MVT_cor2 area bell x y L) as [t [E _]]; [intros; apply area_slope |].
  assert (0 < bell t) by apply exp_pos; nra.
Qed.

Lemma area_plus g dg x : 0 < x -> (forall t, derivable_pt_lim g t (dg t)) ->
  exists t, area x + g x - g 0 = (bell t + dg t) * x.
Proof.
  intros L D; destruct (MVT_cor2 (area + g)%F (bell + dg)%F 0 x L) as [t [E _]].
  - intros; apply derivable_pt_lim_plus; auto using area_slope.
  - exists t; unfold plus_fct in E; rewrite area_zero in E; lra.
Qed.

Lemma mirrored f d t : derivable_pt_lim f (- t) d -> derivable_pt_lim (fun t => f (- t)) t (d * - 1).
Proof. apply (derivable_pt_lim_comp Ropp f), (derivable_pt_lim_opp id), derivable_pt_lim_id. Qed.

Lemma area_odd x : area (- x) = - area x.
Proof.
  assert (P : forall x, 0 < x -> area (- x) = - area x).
  { intros y L; destruct (area_plus _ _ y L (fun t => mirrored _ _ t (area_slope _))) as [t E].
    unfold bell in E; rewrite Ropp_0, area_zero, Rmult_opp_opp in E; lra. }
  destruct (Rtotal_order x 0) as [L | [-> | L]]; [| rewrite Ropp_0, area_zero; lra | auto].
  generalize (P (- x)); rewrite Ropp_involutive; lra.
Qed.

Lemma area_bounded : above reals area (exp 1).
Proof.
  assert (P : forall x, 0 < x -> area x <= exp 1).
  { intros x L; destruct (area_plus _ _ x L (fun t => derivable_pt_lim_scal _ (exp 1) _ _
      (mirrored _ _ t (derivable_pt_lim_exp _)))) as [t E].
    unfold mult_real_fct in E; rewrite Ropp_0, exp_0 in E.
    assert (bell t < exp 1 * exp (- t)) by (rewrite <- exp_plus; apply exp_increasing; nra).
    pose proof (exp_pos 1); pose proof (exp_pos (- x)); nra. }
  intros x _; destruct (Rlt_le_dec 0 x); [auto |].
  generalize (P 1) (area_increasing x 1); lra.
Qed.

Lemma area_below x : area x < \sup_(t in reals) area t.
Proof.
  destruct (supremum real_sort reals area (x + 1) _ (conj I area_bounded)) as [H _].
  apply (Rlt_le_trans _ (area (x + 1))); [apply area_increasing; lra | exact H].
Qed.

Lemma erf_scaled : exists s, 0 < s /\ s = \sup_(t in reals) area t /\ forall x, erf x * s = area x.
Proof.
  pose proof (area_below 0) as H; rewrite area_zero in H.
  eexists; repeat split; [exact H | intro; unfold erf; field; lra].
Qed.

Lemma erf_odd x : erf (- x) = - erf x.
Proof. unfold erf; rewrite area_odd; lra. Qed.

Lemma erf_increasing x y : x < y <-> erf x < erf y.
Proof.
  destruct erf_scaled as [s [P [_ E]]].
  assert (G : forall x y, x < y -> erf x < erf y)
    by (intros a b L%area_increasing; rewrite <- !E in L; nra).
  split; [apply G | destruct (Rtotal_order x y) as [| [-> | ?%G]]; lra].
Qed.

Lemma erf_bounded x : -1 < erf x < 1.
Proof.
  destruct erf_scaled as [s [P [S E]]].
  generalize (area_below x) (area_below (- x)); rewrite <- S, area_odd, <- E; nra.
Qed.

Lemma erf_onto y : -1 < y < 1 -> \exists x in reals, erf x = y.
Proof.
  intro Y; destruct erf_scaled as [s [P [S E]]].
  assert (exists b, Rabs y * s < area b) as [b B].
  { apply NNPP; intro N; assert (A : above reals area (Rabs y * s))
      by (intros b _; apply Rnot_lt_le; eauto).
    destruct (supremum real_sort reals area 0 _ (conj I A)) as [_ H].
    assert (s <= Rabs y * s) by (rewrite S at 1; exact H).
    assert (Rabs y < 1) by (apply Rabs_def1; lra); nra. }
  assert (- area b < y * s < area b) by (revert B; unfold Rabs; destruct Rcase_abs; nra).
  destruct (IVT (fun x => area x - y * s) (- b) b) as [x [_ X]]; rewrite ?area_odd; try lra.
  - intro x; apply continuity_pt_minus; [| apply continuity_pt_const; intros ? ?; trivial].
    apply derivable_continuous_pt; exists (bell x); apply area_slope.
  - apply erf_increasing; rewrite erf_odd; generalize (E b); nra.
  - exists x; split; [exact I | rewrite <- E in X; nra].
Qed.
