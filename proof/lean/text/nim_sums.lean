theorem nim_add_nonneg {a b} : 0 ≤ nim_add a b ↔ True := iff_true_intro (Int.natCast_nonneg _)

theorem nim_sum_nonneg (xs) : 0 ≤ nim_sum xs := by
  cases xs
  · exact Int.le_refl 0
  · exact Int.natCast_nonneg _

theorem nim_add_eq_zero (a b : Int) (h : 0 ≤ a) (k : 0 ≤ b) : nim_add a b = 0 ↔ a = b := by
  have := @xor_inj a.toNat b.toNat b.toNat
  have := Nat.xor_self b.toNat
  unfold nim_add
  exact ⟨by omega, fun e => by rw [e]; omega⟩

/-- The lists differ at exactly one place, where the second is not negative. -/
def OneChanged : List Int → List Int → Prop
  | x :: xs, y :: ys => (0 ≤ y ∧ x ≠ y ∧ xs = ys) ∨ (x = y ∧ OneChanged xs ys)
  | _, _ => False

/-- `C` holds of the list with any one term lowered. -/
def Lowered : List Int → (List Int → Prop) → Prop
  | [], _ => True
  | x :: xs, C => (∀ m, 0 ≤ m → m < x → C (m :: xs)) ∧ Lowered xs fun ys => C (x :: ys)

theorem nim_sum_changes : ∀ xs ys, (∀ x ∈ xs, 0 ≤ x) → OneChanged xs ys → nim_sum ys ≠ nim_sum xs
  | [], _, _, h => by simp [OneChanged] at h
  | _ :: _, [], _, h => by simp [OneChanged] at h
  | x :: xs, y :: ys, z, h => by
    have := z x List.mem_cons_self
    have := nim_sum_nonneg xs; have := nim_sum_nonneg ys
    show nim_add y (nim_sum ys) ≠ nim_add x (nim_sum xs)
    unfold nim_add
    rcases h with ⟨_, _, rfl⟩ | ⟨rfl, h⟩
    · have := @xor_inj y.toNat x.toNat (nim_sum xs).toNat; omega
    · have := nim_sum_changes xs ys (fun x i => z x (List.mem_cons_of_mem _ i)) h
      have := @xor_inj (nim_sum ys).toNat (nim_sum xs).toNat x.toNat
      rw [Nat.xor_comm x.toNat, Nat.xor_comm x.toNat]; omega

theorem nim_sum_falls : ∀ xs C, Lowered xs C → ∀ m : Nat, m < nim_sum xs → ∃ ys, C ys ∧ nim_sum ys = m
  | [], _, _, m, (l : _ < (0 : Int)) => by omega
  | x :: xs, C, ⟨head, tail⟩, m, (l : _ < nim_add x (nim_sum xs)) => by
    unfold nim_add at l
    rcases lt_xor m x.toNat (nim_sum xs).toNat (by omega) with l | l
    · refine ⟨_, head (m ^^^ (nim_sum xs).toNat : Nat) (by omega) (by omega), ?_⟩
      show nim_add _ (nim_sum xs) = _
      rw [nim_add, Int.toNat_natCast, xor_cancel]
    · have ⟨ys, c, e⟩ := nim_sum_falls xs _ tail (m ^^^ x.toNat) (by omega)
      refine ⟨_, c, ?_⟩
      show nim_add x (nim_sum ys) = _
      rw [e, nim_add, Int.toNat_natCast, Nat.xor_comm, xor_cancel]

/-- Bouton's argument, for any terms of which a move changes one, and can lower each at will. -/
theorem grundy_by_terms {G : Type} {rules : Rules G} {S μ k} (closed : Closed rules S μ k) (t : G → List Int) (f : G → Int)
    (same : ∀ g, S g → f g = nim_sum (t g))
    (every : ∀ g, S g → Every (t g) (0 ≤ ·) ∧ Every (rules.moves g) (Only fun h => OneChanged (t g) (t h)))
    (some : ∀ g, S g → Lowered (t g) fun ys => Some (rules.moves g) (Only (t · = ys))) (g) (s : S g) :
    finishes rules ⟨[g], false⟩ = true ∧ grundy rules ⟨[g], false⟩ = f g := by
  rw [same g s]
  refine grundy_by_moves closed false (fun g => nim_sum (t g)) (fun g s => ⟨nim_sum_nonneg _, fun q i => ?_⟩)
    (fun g s => in_play_of fun _ m z l => ?_) nofun g s
  · have ⟨h, e, c⟩ := (every g s).2 q i
    exact ⟨h, e, nim_sum_changes _ _ (every g s).1 c⟩
  · have ⟨ys, ⟨q, i, h, e, c⟩, v⟩ := nim_sum_falls _ _ (some g s) m.toNat (by omega)
    exact ⟨q, i, h, e, by simp only [c, v]; omega⟩

macro "regroup_terms" : tactic => `(tactic| try simp only [nim_sum, List.foldr_cons, List.foldr_nil, nim_add,
  Int.toNat_natCast, Int.toNat_zero, Nat.xor_zero, Nat.xor_assoc])
