#pragma once

#include <assay/language/type.hpp>

#include <string>
#include <unordered_map>
#include <vector>

namespace assay {

/// The local names in sight, and the slots of their frame. No slot is given out twice.
class Scope {
 public:
  struct Local {
    std::string name;
    std::size_t slot = 0;
    Type type;
  };

  /// Names bound while it lives go out of sight with it.
  class Block {
   public:
    explicit Block(Scope& scope) : scope_(scope), locals_(scope.locals_.size()) {}
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block() {
      for (; scope_.locals_.size() > locals_; scope_.locals_.pop_back())
        scope_.by_name_[scope_.locals_.back().name].pop_back();
    }

   private:
    Scope& scope_;
    std::size_t locals_;
  };

  /// The first of `count` new slots.
  std::size_t reserve(std::size_t count) { return (slots_ += count) - count; }
  void bind_at(std::size_t slot, std::string name, Type type) {
    by_name_[name].push_back(locals_.size());
    locals_.push_back({std::move(name), slot, std::move(type)});
  }
  std::size_t bind(std::string name, Type type) {
    bind_at(reserve(1), std::move(name), std::move(type));
    return slots_ - 1;
  }

  /// The innermost, or null. Valid until the next binding.
  const Local* find(const std::string& name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() || found->second.empty() ? nullptr : &locals_[found->second.back()];
  }
  const std::vector<Local>& locals() const { return locals_; }
  std::size_t slots() const { return slots_; }

 private:
  std::vector<Local> locals_;
  /// Indices in `locals_`, the innermost last.
  std::unordered_map<std::string, std::vector<std::size_t>> by_name_;
  std::size_t slots_ = 0;
};

}  // namespace assay
