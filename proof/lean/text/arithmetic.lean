def Every {α : Type} (xs : List α) (C : α → Prop) : Prop := ∀ x ∈ xs, C x

def Some {α : Type} (xs : List α) (C : α → Prop) : Prop := ∃ x ∈ xs, C x

theorem mem_range {a b x : Int} : x ∈ range a b ↔ a ≤ x ∧ x ≤ b := by
  simp only [range, List.mem_map, List.mem_range]
  exact ⟨by omega, fun h => ⟨(x - a).toNat, by omega⟩⟩

theorem every_nil {α : Type} {C : α → Prop} : Every [] C ↔ True := by simp [Every]

theorem every_cons {α : Type} {x xs} {C : α → Prop} : Every (x :: xs) C ↔ C x ∧ Every xs C := by simp [Every]

theorem every_append {α : Type} {xs ys} {C : α → Prop} : Every (xs ++ ys) C ↔ Every xs C ∧ Every ys C :=
  List.forall_mem_append

theorem every_each {α β : Type} {xs : List α} {f} {C : β → Prop} :
    Every (each xs f) C ↔ Every xs fun x => Every (f x) C := List.forall_mem_flatMap

theorem every_range {a b : Int} {C} : Every (range a b) C ↔ ∀ x, a ≤ x → x ≤ b → C x := by simp [Every, mem_range]

theorem every_provided {α : Type} {c : Prop} {_ : Decidable c} {xs} {C : α → Prop} :
    Every (provided c xs) C ↔ (c → Every xs C) := by by_cases h : c <;> simp [Every, provided, h]

theorem some_nil {α : Type} {C : α → Prop} : Some [] C ↔ False := by simp [Some]

theorem some_cons {α : Type} {x xs} {C : α → Prop} : Some (x :: xs) C ↔ C x ∨ Some xs C := by simp [Some]

theorem some_append {α : Type} {xs ys} {C : α → Prop} : Some (xs ++ ys) C ↔ Some xs C ∨ Some ys C := by
  simp [Some, or_and_right, exists_or]

theorem some_each {α β : Type} {xs : List α} {f} {C : β → Prop} : Some (each xs f) C ↔ Some xs fun x => Some (f x) C := by
  simp only [Some, each, List.mem_flatMap]
  exact ⟨fun ⟨y, ⟨x, i, j⟩, c⟩ => ⟨x, i, y, j, c⟩, fun ⟨x, i, y, j, c⟩ => ⟨y, ⟨x, i, j⟩, c⟩⟩

theorem some_provided {α : Type} {c : Prop} {_ : Decidable c} {xs} {C : α → Prop} :
    Some (provided c xs) C ↔ c ∧ Some xs C := by
  by_cases h : c <;> simp [Some, provided, h]

theorem some_range {a b : Int} {C} : Some (range a b) C ↔ ∃ x, (a ≤ x ∧ x ≤ b) ∧ C x := by simp [Some, mem_range]

/-- A way names one element of a list. The `way_` lemmas build it, and collect in `P` what it takes. -/
theorem by_ways {P R : Prop} (ways : P → R) (h : P) : R := ways h

theorem way_none {R : Prop} : False → R := False.elim

theorem way_or {P Q R : Prop} (a : P → R) (b : Q → R) : P ∨ Q → R := (·.elim a b)

theorem way_left {α : Type} {xs ys} {C : α → Prop} {P : Prop} (w : P → Some xs C) : P → Some (xs ++ ys) C :=
  fun h => some_append.2 (.inl (w h))

theorem way_right {α : Type} {xs ys} {C : α → Prop} {P : Prop} (w : P → Some ys C) : P → Some (xs ++ ys) C :=
  fun h => some_append.2 (.inr (w h))

theorem way_at {α β : Type} {xs : List α} {f} {C : β → Prop} {P : Prop} (x : α) (w : P → Some (f x) C) :
    x ∈ xs ∧ P → Some (each xs f) C := fun h => some_each.2 ⟨x, h.1, w h.2⟩

theorem way_end {α : Type} {xs} {C : α → Prop} : Some xs C → Some xs C := id

theorem nth_cons {α : Type} [Inhabited α] (a b : α) (xs i) :
    nth (a :: b :: xs) i = if i ≤ 0 then a else nth (b :: xs) (i - 1) := by
  unfold nth
  split
  · rw [show i.toNat = 0 by omega]; rfl
  · rw [show i.toNat = (i - 1).toNat + 1 by omega]; rfl

theorem nth_only {α : Type} [Inhabited α] (a : α) (i) : nth [a] i = if i ≤ 0 then a else default := by
  unfold nth
  split
  · rw [show i.toNat = 0 by omega]; rfl
  · rw [show i.toNat = (i - 1).toNat + 1 by omega]; rfl

theorem default_int : (default : Int) = 0 := rfl

theorem len_nil {α : Type} : len ([] : List α) = 0 := rfl

theorem len_cons {α : Type} (a : α) (xs) : len (a :: xs) = len xs + 1 := rfl

theorem range_empty {a b : Int} (h : b < a) : range a b = [] := by
  rw [range, show (b - a + 1).toNat = 0 by omega]; rfl

theorem range_step {a b : Int} (h : a ≤ b) : range a b = a :: range (a + 1) b := by
  rw [range, range, show (b - a + 1).toNat = (b - (a + 1) + 1).toNat + 1 by omega, List.range_succ_eq_map]
  simp; omega

/-- Only for limits that are numerals. -/
theorem range_numerals (a b : Nat) :
    range (no_index (OfNat.ofNat a)) (no_index (OfNat.ofNat b)) =
      if (OfNat.ofNat a : Int) ≤ OfNat.ofNat b then OfNat.ofNat a :: range (OfNat.ofNat a + 1) (OfNat.ofNat b) else [] := by
  split
  · exact range_step ‹_›
  · exact range_empty (by omega)

theorem each_nil {α β : Type} (f : α → List β) : each [] f = [] := rfl

theorem each_cons {α β : Type} (x xs) (f : α → List β) : each (x :: xs) f = f x ++ each xs f := rfl

theorem ite_prop {c a b : Prop} {_ : Decidable c} : (if c then a else b) ↔ (c → a) ∧ (¬ c → b) := by
  by_cases h : c <;> simp [h]

/-- These keep `simp` out of a loop's body until it has an element to put in. -/
@[congr] theorem every_congr {α : Type} {xs ys} {C : α → Prop} (h : xs = ys) : Every xs C = Every ys C := h ▸ rfl

@[congr] theorem some_congr {α : Type} {xs ys} {C : α → Prop} (h : xs = ys) : Some xs C = Some ys C := h ▸ rfl

@[congr] theorem each_congr {α β : Type} {xs ys} {f : α → List β} (h : xs = ys) : each xs f = each ys f := h ▸ rfl

@[congr] theorem map_congr {α β : Type} {xs ys} {f : α → β} (h : xs = ys) : List.map f xs = List.map f ys := h ▸ rfl

theorem all_iff {α : Type} {xs : List α} {f} : xs.all f = true ↔ Every xs (f · = true) := List.all_eq_true

theorem any_iff {α : Type} {xs : List α} {f} : xs.any f = true ↔ Some xs (f · = true) := List.any_eq_true

@[congr] theorem all_congr {α : Type} {xs ys : List α} {f} (h : xs = ys) : xs.all f = ys.all f := h ▸ rfl

theorem provided_true {α : Type} {_ : Decidable True} (xs : List α) : provided True xs = xs := if_pos trivial

theorem provided_false {α : Type} {_ : Decidable False} (xs : List α) : provided False xs = [] := if_neg id

theorem place_nil {α : Type} [Ord α] (x : α) : place x [] = [x] := rfl

theorem place_le {x y : Int} {ys} (h : x ≤ y) : place x (y :: ys) = x :: y :: ys :=
  if_neg (by rw [Int.compare_eq_gt]; omega)

theorem place_gt {x y : Int} {ys} (h : y < x) : place x (y :: ys) = y :: place x ys := if_pos (Int.compare_eq_gt.2 h)

theorem bool_eq {a b : Bool} (h : (a = true ↔ b = true)) : a = b := Bool.eq_iff_iff.2 h

theorem own_residue {n m r : Int} (h : n % m = r) (d : Int) (part : d ∣ m) : n % d = r % d := by
  rw [← h, Int.emod_emod_of_dvd _ part]

theorem add_residue {n m r : Int} (h : n % m = r) (k d : Int) (part : d ∣ m) : (n + k) % d = (r + k) % d := by
  rw [Int.add_emod, own_residue h d part, ← Int.add_emod]

theorem sub_residue {n m r : Int} (h : n % m = r) (k d : Int) (part : d ∣ m) : (n - k) % d = (r - k) % d := by
  rw [Int.sub_emod, own_residue h d part, ← Int.sub_emod]

def Cases (x : Int) (P : Prop) : List Int → Prop
  | [] => True
  | r :: rs => (x = r → P) ∧ Cases x P rs

theorem by_values {P : Prop} (x a b : Int) (rs) (e : range a b = rs) (h : a ≤ x ∧ x ≤ b) (c : Cases x P rs) : P := by
  have i : x ∈ rs := e ▸ mem_range.2 h
  clear e
  induction rs with
  | nil => cases i
  | cons r rs ih => exact (List.mem_cons.1 i).elim c.1 (ih c.2)

theorem by_threshold {P : Int → Prop} (a b : Int) (small : ∀ n ∈ range a (b - 1), P n) (large : ∀ n, b ≤ n → P n) :
    ∀ n, a ≤ n → P n := fun n h => if l : b ≤ n then large n l else small n (mem_range.2 (by omega))

/-- The second list is lexicographically less, and the term that falls stays at 0 or above. -/
def Falls : List Int → List Int → Prop
  | a :: xs, b :: ys => (0 ≤ b ∧ b < a) ∨ (b = a ∧ Falls xs ys)
  | _, _ => False

theorem by_measure {X : Type} (μ : X → List Int) (k : Nat) (size : ∀ x, (μ x).length = k) {C : X → Prop}
    (step : ∀ x, (∀ y, Falls (μ x) (μ y) → C y) → C x) (x) : C x := by
  have founded : ∀ k (xs : List Int), xs.length = k → Acc (fun ys xs => ys.length = k ∧ Falls xs ys) xs := by
    intro k
    induction k with
    | zero => exact fun xs e => ⟨_, fun ys h => by simp [List.length_eq_zero_iff.1 e, Falls] at h⟩
    | succ k shorter =>
      intro | a :: xs, e => ?_
      induction n : a.toNat using Nat.strongRecOn generalizing a xs with | _ _ lower
      replace e := Nat.succ.inj e
      induction shorter xs e with | intro xs _ same
      refine ⟨_, fun | b :: ys, ⟨l, .inl h⟩ => lower b.toNat (by omega) b ys l rfl | b :: ys, ⟨l, .inr h⟩ => ?_⟩
      exact h.1 ▸ same ys ⟨Nat.succ.inj l, h.2⟩ (Nat.succ.inj l)
  generalize e : μ x = xs
  have h := founded k xs (e ▸ size x)
  induction h generalizing x with | intro xs _ ih => exact step x fun y f => ih _ ⟨size y, e ▸ f⟩ y rfl

theorem ever_iff {test : Nat → Bool} : ever test = true ↔ ∃ n, test n = true := by simp [ever]

theorem least_eq {test : Nat → Bool} {n} (h : test n = true) (l : ∀ m < n, ¬ test m = true) : least test = n := by
  have ⟨a, b⟩ := Classical.epsilon_spec (p := fun n => test n ∧ ∀ m < n, ¬ test m) ⟨n, h, l⟩
  exact Nat.le_antisymm (Nat.not_lt.1 fun c => b n c h) (Nat.not_lt.1 fun c => l _ c a)

theorem least_spec {test : Nat → Bool} (h : ever test = true) : test (least test) = true ∧ ∀ m < least test, ¬ test m = true := by
  have ⟨n, h⟩ := ever_iff.1 h
  refine Classical.epsilon_spec (p := fun n => test n ∧ ∀ m < n, ¬ test m) ?_
  induction n using Nat.strongRecOn with | _ n ih
  exact (Classical.em (∃ m < n, test m)).elim (fun ⟨m, a, b⟩ => ih m a b) fun no => ⟨n, h, fun m a b => no ⟨m, a, b⟩⟩

/-- The kernel evaluates a `_fast` twin without looking at the definition, wherever its search succeeds. -/
def first_from (test : Nat → Bool) : (fuel n : Nat) → Option Nat
  | 0, _ => none
  | fuel + 1, n => if test n then some n else first_from test fuel (n + 1)

theorem first_from_spec {test fuel n r} (h : first_from test fuel n = some r) (l : ∀ m < n, ¬ test m = true) :
    test r = true ∧ ∀ m < r, ¬ test m = true := by
  induction fuel generalizing n with
  | zero => cases h
  | succ fuel ih =>
    unfold first_from at h
    split at h
    · cases h; exact ⟨‹_›, l⟩
    · exact ih h fun m b => (Nat.lt_succ_iff_lt_or_eq.1 b).elim (l m) (· ▸ ‹_›)

def ever_fast (test : Nat → Bool) : Bool := (first_from test 2000 0).isSome || ever test

def least_fast (test : Nat → Bool) : Nat := (first_from test 2000 0).getD (least test)

theorem ever_is_fast : ever = ever_fast := by
  funext test
  unfold ever_fast
  cases h : first_from test 2000 0 with
  | none => rfl
  | some r => exact ever_iff.2 ⟨r, (first_from_spec h nofun).1⟩

theorem least_is_fast : least = least_fast := by
  funext test
  unfold least_fast
  cases h : first_from test 2000 0 with
  | none => rfl
  | some r => exact (first_from_spec h nofun).elim least_eq
